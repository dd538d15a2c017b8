#include "run/game/gauge_log.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <fstream>

#include "io/base/json.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

GaugeLog::GaugeLog(Path path, bool goes_on, const Context& context) : path_(std::move(path)), context_(context) {
  if (path_.empty()) return;
  require_extension(path_, {".jsonl"});
  require_writable(path_);
  constexpr std::string_view before_digest = R"("digest": ")";
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    ends_within_line_ = file.eof();
    const std::size_t at = line.find(before_digest);
    if (goes_on && at != std::string::npos && line.ends_with('}'))
      logged_.insert(line.substr(at + before_digest.size(), 16));
  }
}

void GaugeLog::note(const Evolution& state) {
  if (path_.empty() || state.gauge.games == 0 || !logged_.insert(state.digest()).second) return;
  Record line{{"generation", state.generation},
              {"matches", state.matches},
              {"seed", state.options.seed},
              {"digest", state.digest()},
              {"time", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))}};
  for (const auto& [name, value] : record_of(state.gauge)) assign(line, name, value);
  std::ofstream file(path_, std::ios::app);
  file << (ends_within_line_ ? "\n" : "") + to_json(line) + '\n' << std::flush;
  ends_within_line_ = !file && std::filesystem::exists(path_);
  if (!file) context_.warn(phrase("cannot add generation {} to {}", state.generation, path_.string()));
}

}  // namespace doline
