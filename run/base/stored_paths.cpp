#include "run/base/stored_paths.hpp"

#include <array>

#include "kernels/base/refuse.hpp"
#include "run/base/run_folder.hpp"
#include "settings/record.hpp"

namespace doline {
namespace {

constexpr std::array path_settings{key::output, key::input, key::tileset, key::log};

bool is_there(const Path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

Path real_folder(const Path& folder) {
  const Path whole = std::filesystem::absolute(folder);
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

/// Returns whether the settings have that one.
bool change_paths(Record& settings, Key key, const std::function<std::string(const std::string&)>& change) {
  Value value = lookup(settings, key.name());
  if (value == Value() || (key.name() == key::log.name() && to_text(value).empty())) return false;
  if (auto* paths = std::get_if<std::vector<std::string>>(&value)) {
    for (std::string& path : *paths) path = change(path);
  } else {
    value = change(to_text(value));
  }
  assign(settings, key.name(), std::move(value));
  return true;
}

std::string following(const std::string& path, const Path& from, const Path& to) {
  if (!Path(path).is_absolute()) return path;
  return (to / Path(path).lexically_relative(from)).lexically_normal().string();
}

/// For a run that does not say where it was saved. It is taken to be in place if the output lies in the folder that
/// holds the run, and no other run of that name lies beside the output.
bool seems_in_place(const Path& output, const Path& folder) {
  const bool nearby = *output.lexically_relative(folder.parent_path()).begin() != "..";
  const Path namesake = output.parent_path() / folder.filename();
  return nearby && (namesake == folder || list_checkpoints(namesake).empty());
}

}  // namespace

std::string absolute_path(const std::string& path) {
  if (path.empty() || path == "-") return path;
  const Path whole = std::filesystem::absolute(path);
  return (real_folder(whole.parent_path()) / whole.filename()).string();
}

Record with_absolute_paths(Record settings, const Path& folder) {
  bool has_paths = false;
  for (const Key name : path_settings) has_paths |= change_paths(settings, name, absolute_path);
  if (has_paths && !folder.empty()) assign(settings, saved_in_name, real_folder(folder).string());
  return settings;
}

Record with_paths_following(Record stored, const Path& folder) {
  const Path from = to_text(lookup(stored, saved_in_name));
  if (from.empty()) return stored;
  const Path to = real_folder(folder);
  for (const Key name : path_settings) {
    change_paths(stored, name, [&](const std::string& path) {
      const std::string moved = following(path, from, to);
      return name == key::input && !is_there(moved) ? path : moved;
    });
  }
  return stored;
}

void require_outputs_can_follow(const Record& stored, const Path& folder) {
  const Path from = to_text(lookup(stored, saved_in_name));
  const Path to = real_folder(folder);
  if (from == to) return;
  const bool copied = !from.empty() && !list_checkpoints(from).empty();
  for (const std::string& output : texts_of(lookup(stored, key::output.name()))) {
    if (!Path(output).is_absolute()) continue;
    if (from.empty()) {
      if (seems_in_place(absolute_path(output), to)) continue;
      refuse("{} may have been moved or copied since its output was named as {}; say where to write with `output`",
             folder.string(), output);
    }
    const std::string target = following(output, from, to);
    if (!is_there(target)) continue;
    if (copied && target == output) {
      refuse("{} is a copy of the run in {}, whose output is {}; give the copy its own with `output`", folder.string(),
             from.string(), output);
    }
    const bool moved_alone = !copied && target != output && is_there(Path(output).parent_path());
    if (moved_alone) {
      refuse("{} was moved away from its output {}, and would now replace {}; say where to write with `output`",
             folder.string(), output, target);
    }
  }
}

}  // namespace doline
