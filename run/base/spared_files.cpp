#include "run/base/spared_files.hpp"

#include "kernels/base/refuse.hpp"
#include "run/base/run_folder.hpp"

namespace doline {
namespace {

bool belongs_to_a_run(const Path& output) {
  if (extension_of(output) != ".h5") return false;
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(output), error);
  return is_checkpoint(real) || (is_segment(real) && !list_checkpoints(real.parent_path().parent_path()).empty());
}

}  // namespace

NamedInput input_of(Key setting, const std::string& path) {
  std::error_code error;
  const bool is_file = std::filesystem::exists(path, error);
  return {"the file of " + named(setting), is_file ? path : path.substr(0, path.rfind('@'))};
}

void require_spared(const std::vector<std::string>& outputs, const std::vector<NamedInput>& inputs) {
  for (const std::string& output : outputs) {
    if (output == "-") continue;
    if (belongs_to_a_run(output))
      refuse("cannot write {}: that name is reserved for a run's own files; choose another name", output);
    for (const auto& [role, path] : inputs) {
      std::error_code error;
      if (std::filesystem::equivalent(output, path == "-" ? "/dev/stdin" : path, error))
        refuse("cannot write {}: it is {}, which would be lost; choose another name", output, role);
    }
  }
}

}  // namespace doline
