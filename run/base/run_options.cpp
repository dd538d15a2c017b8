#include "run/base/run_options.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

void set_every(RunOptions& options, std::string_view text) {
  const std::string word = lower(trim(text));
  options.every_count = 0;
  options.every_seconds = 0;
  if (word == "auto") return;
  try {
    if (word.find_first_of("smhd") != std::string::npos || is_clock_time(word)) {
      options.every_seconds = parse_seconds(word);
    } else {
      options.every_count = parse_integer(word, 1, std::int64_t{1} << 60);
    }
  } catch (const InputError&) {
    refuse("{} is neither a count of at least 1 nor a time such as 90s, 15m or 8h", in_quotes(text));
  }
}

Setting every_setting(RunOptions& options, std::string_view unit) {
  return {key::every,
          ValueType::time,
          "N|TIME",
          fmt::format(
              "Save after this many {}, or after this much time, such as 10m; auto is 30s, or longer if saving is slow",
              unit),
          [&](std::string_view text) { set_every(options, text); },
          [&] {
            if (options.every_count > 0) return Value(options.every_count);
            return Value(options.every_seconds > 0 ? fmt::format("{}s", options.every_seconds) : "auto");
          }};
}

}  // namespace

Settings settings_of(RunOptions& options, std::string_view unit) {
  return in_group(
      checkpoint_group,
      {
          path_setting(key::checkpoint, "DIR", options.checkpoint,
                       "Keep checkpoints in this folder, from which the run can be resumed"),
          every_setting(options, unit).may_change_on_resume(),
          integer_setting(key::keep, options.keep, 1, 1'000'000, "The number of checkpoints to keep")
              .may_change_on_resume(),
          time_setting(key::time, options.time, "Save and stop after this long, as 8h").may_change_on_resume(),
          switch_setting(key::resume, options.resume,
                         "Continue the run in the folder, if it has one and the settings agree"),
      });
}

std::optional<Key> checkpoint_setting_in(const Given& given) {
  return given.first_of({key::every, key::keep, key::time});
}

}  // namespace doline
