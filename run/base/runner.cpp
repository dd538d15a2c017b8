#include "run/base/runner.hpp"

#include <algorithm>
#include <tuple>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/base/identity.hpp"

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

}  // namespace

Settings settings_of(RunOptions& options, std::string_view unit) {
  return {
      text_setting("checkpoint", "DIR", options.checkpoint, "Keep checkpoints in this folder, for doline resume"),
      {"every", "N|TIME",
       fmt::format("Save after so many {}, or so much time, as 10m; auto is 30s, or longer if saving is slow", unit),
       [&](std::string_view text) { set_every(options, text); },
       [&] {
         if (options.every_count > 0) return Value(options.every_count);
         return Value(options.every_seconds > 0 ? fmt::format("{}s", options.every_seconds) : "auto");
       }},
      integer_setting("keep", options.keep, 1, 1'000'000, "Checkpoints to keep"),
      {"time", "TIME", "Save and stop after this long, as 8h, with exit status 75",
       [&](std::string_view text) { options.time = parse_seconds(text); },
       [&] { return options.time > 0 ? Value(options.time) : Value(); }},
      switch_setting("resume", options.resume, "Continue the run in the folder, if it has one and the settings agree"),
  };
}

Stopped::Stopped(const Path& in, const Progress& at, bool by_clock)
    : Error(fmt::format("{} and saved after {} of {}; continue with: doline resume {}",
                        by_clock ? "out of time" : "interrupted", at.done, counted(at.total, at.unit),
                        shell_word(in.string()))),
      folder(in.string()),
      progress(at),
      out_of_time(by_clock) {}

StoredRun read_stored_run(const Path& folder) {
  StoredRun stored;
  read_newest_checkpoint(folder, {}, [&](const Hdf5Reader& file) { stored = {file.format(), file.attributes("run")}; });
  return stored;
}

Runner::Runner(RunOptions options, Given given, const Context& context)
    : options_(std::move(options)), given_(std::move(given)), context_(context) {
  check_ranges(settings_of(options_, ""));
  if (options_.checkpoint.empty()) {
    for (const char* name : {"every", "keep", "time", "resume"}) {
      if (given_.contains(name)) refuse("{} needs `checkpoint=DIR`, a folder to save the run in", named(name));
    }
    return;
  }
  folder_.emplace(options_.checkpoint, context);
  resuming_ = !list_checkpoints(options_.checkpoint).empty();
  if (!resuming_) identity_ = {{"run_id", fmt::format("{:014x}", fresh_seed())}};
  if (resuming_ && !options_.resume) {
    refuse("{} already holds a run; add `resume=true` to continue it, or choose another folder", options_.checkpoint);
  }
}

void Runner::recall(Format format, const Settings& stored) {
  StoredRun run;
  read_newest_checkpoint(options_.checkpoint, {}, [&](const Hdf5Reader& file) {
    run = {file.format(), file.attributes("run")};
    identity_ = identity_of(file);
    if (run.format == format.name) file.require_format(format);
  });
  if (run.format != format.name) {
    refuse("{} holds another kind of run, {}; choose another folder", options_.checkpoint, in_quotes(run.format));
  }
  blame(options_.checkpoint, [&] { restore(stored, run.settings); });
}

void Runner::agree(const Settings& settings, const Settings& stored, const Given& open, const Given& goals) const {
  const Record values = store(stored);
  for (const Setting& setting : settings) {
    const std::string before = to_text(lookup(values, setting.name));
    const bool predates = setting.formerly != Value() && before == to_text(setting.formerly);
    if (!given_.contains(setting.name) && (open.contains(setting.name) || predates)) {
      set_from({setting}, values);
    } else if (const std::string now = to_text(setting.get()); now != before && !goals.contains(setting.name)) {
      refuse("{} is {} here, but {} in the run in {}; make them agree, or choose another folder", named(setting.name),
             now.empty() ? "not set" : now, before.empty() ? "not set" : before, options_.checkpoint);
    }
  }
}

void Runner::load(const std::function<void(const Hdf5Reader&)>& read) {
  const auto read_whole = [&](const Hdf5Reader& file) {
    std::ignore = file.attributes("run");  // If these are damaged, the settings came from an earlier checkpoint.
    read(file);
  };
  for (const Path& damaged : read_newest_checkpoint(options_.checkpoint, context_, read_whole)) {
    folder_->require_held();
    std::filesystem::rename(damaged, damaged.string() + ".damaged");
  }
}

Record Runner::signed_by_run(Record facts) const {
  if (const Value id = lookup(identity_, "run_id"); id != Value()) assign(facts, "run_id", id);
  return facts;
}

double Runner::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Runner::run(Job& job, Record settings) {
  std::erase_if(settings, [](const auto& entry) {
    return entry.first == "checkpoint" || entry.first == "time" || entry.first == "resume";
  });
  settings = signed_by_run(std::move(settings));
  double due = 0;
  double next_look = 0;
  const auto save = [&] {
    const Uninterrupted whole;
    folder_->require_held();
    const double began = seconds();
    try {
      job.save(folder_->checkpoint_path(job.position()), settings);
    } catch (const Error&) {
      folder_->require_held();  // That is the likelier cause.
      throw;
    }
    folder_->require_held();
    if (const Path last = std::exchange(rewound_, {}); !last.empty()) {
      for (const Path& later : list_checkpoints(folder_->path())) {
        if (later > last) std::filesystem::remove(later);
      }
    }
    folder_->prune(options_.keep);
    const double ended = seconds();
    due = ended + (options_.every_seconds > 0 ? options_.every_seconds : std::max(30.0, 50 * (ended - began)));
  };
  // Also on resuming, since the goal or the outputs may be new.
  if (folder_ && !(resuming_ && job.finished())) save();

  const auto out_of_time = [&] { return options_.time > 0 && seconds() >= options_.time; };
  Context inner = context_;
  inner.progress = nullptr;
  inner.cancelled = [&] { return context_.is_cancelled() || out_of_time(); };
  const std::int64_t every = options_.every_count;
  while (!job.finished()) {
    const std::int64_t limit = every > 0 ? (job.position() / every + 1) * every : INT64_MAX;
    bool stop = false;
    try {
      job.advance(limit, inner);
    } catch (const Interrupted&) {
      stop = true;
    }
    if (folder_ && seconds() >= next_look) {
      folder_->require_held();
      next_look = seconds() + 0.2;
    }
    if (context_.progress) context_.progress(job.progress());
    stop = !job.finished() && (stop || inner.is_cancelled());
    const bool by_clock = (every == 0 || job.between_positions()) && seconds() >= due;
    if (folder_ && (stop || job.finished() || job.position() >= limit || by_clock)) save();
    if (stop && folder_) throw Stopped(folder_->path(), job.progress(), !context_.is_cancelled());
    if (stop) throw Interrupted();
  }
}

std::string anchored(const std::string& path) {
  return path.empty() || path == "-" ? path : std::filesystem::absolute(path).lexically_normal().string();
}

std::vector<std::string> anchored(std::vector<std::string> paths) {
  for (std::string& path : paths) path = anchored(path);
  return paths;
}

}  // namespace doline
