#include "run/base/runner.hpp"

#include <algorithm>
#include <tuple>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/base/identity.hpp"
#include "run/base/stored_paths.hpp"

namespace doline {
namespace {

/// The name under which a checkpoint says that its folder is an automatic one, and what that was called.
constexpr std::string_view automatic_name = "automatic_folder";

/// By default a job saves this often, and so seldom that saving takes at most one part in `work_per_save` of the time.
constexpr double usual_seconds_between_saves = 30;
constexpr double work_per_save = 50;

constexpr double seconds_between_looks_at_lock = 0.2;

}  // namespace

Stopped::Stopped(const Path& in, const Progress& at, bool by_clock)
    : Error(fmt::format(
          "{} and saved after {}; continue with: doline resume {}", by_clock ? "out of time" : "interrupted",
          at.total == 0 ? counted(at.done, at.unit) : fmt::format("{} of {}", at.done, counted(at.total, at.unit)),
          shell_word(in.string()))),
      folder(in.string()),
      progress(at),
      out_of_time(by_clock) {}

StoredRun read_stored_run(const Path& path) {
  StoredRun stored;
  const auto read = [&](const Hdf5Reader& file) { stored = {file.format(), file.attributes("run")}; };
  if (is_checkpoint(path)) {
    blame(path.string(), [&] { read(Hdf5Reader(path)); });
  } else {
    read_newest_checkpoint(path, {}, read);
  }
  return stored;
}

Runner::Runner(RunOptions options, Given given, const Context& context)
    : options_(std::move(options)), given_(std::move(given)), context_(context) {
  check_ranges(settings_of(options_, ""));
  if (options_.checkpoint.empty()) {
    const bool checkpoints = options_.automatic && options_.automatic->periodic;
    const std::optional<Key> asking = options_.resume ? key::resume : checkpoint_setting_in(given_);
    if (asking && (options_.resume || !checkpoints))
      refuse("{} needs `checkpoint=DIR`, a folder to save the run in", named(*asking));
  } else {
    folder_.emplace(options_.checkpoint, context);
    resuming_ = !list_checkpoints(options_.checkpoint).empty();
  }
  automatic_ = options_.automatic && !folder_;
  if (saves() && !resuming_) identity_ = {{"run_id", fmt::format("{:014x}", fresh_seed())}};
  if (resuming_ && forking()) refuse("{} already holds a run; give the fork a folder of its own", options_.checkpoint);
  if (resuming_ && !options_.resume) {
    refuse("{} already holds a run; add `resume=true` to continue it, or choose another folder", options_.checkpoint);
  }
}

std::vector<Path> Runner::read_origin(const Context& context,
                                      const std::function<void(const Hdf5Reader&)>& read) const {
  if (!forking()) return read_newest_checkpoint(options_.checkpoint, context, read);
  blame(options_.resumption.fork_from, [&] { read(Hdf5Reader(options_.resumption.fork_from)); });
  return {};
}

void Runner::recall(Format format, const Settings& stored) {
  StoredRun run;
  read_origin({}, [&](const Hdf5Reader& file) {
    run = {file.format(), file.attributes("run")};
    if (!forking()) identity_ = identity_of(file);
    if (run.format == format.name) file.require_format(format);
  });
  if (run.format != format.name) {
    refuse("{} holds another kind of run, {}; choose another folder", options_.checkpoint, in_quotes(run.format));
  }
  blame(options_.checkpoint, [&] { restore(stored, with_paths_following(run.settings, options_.checkpoint)); });
  steered_ = texts_of(lookup(run.settings, steered_name));
  // Renaming an automatic folder, or naming it as `checkpoint`, makes it the user's.
  automatic_ = options_.automatic && !given_.contains(key::checkpoint) &&
               lookup(run.settings, automatic_name) == Value(name_of_folder());
}

std::vector<Steering> Runner::agree(const Settings& settings, const Settings& stored, const Given& open) {
  std::vector<Steering> steerings;
  const Record values = store(stored);
  std::optional<std::string> disagreement;
  for (const Setting& setting : settings) {
    const std::string before = to_text(lookup(values, setting.name));
    const bool predates = setting.former != Value() && before == to_text(setting.former);
    const bool was_steered = std::ranges::count(steered_, std::string(setting.name)) > 0;
    const bool is_open = was_steered || open.contains(setting.name) ||
                         setting.on_resume == OnResume::stored_if_absent || predates ||
                         setting.unmet(given_) != nullptr;
    if (is_open && !given_.contains(setting.name)) {
      set_from({setting}, values);
    } else if (const std::string now = to_text(setting.get());
               now != before && setting.on_resume != OnResume::may_change) {
      if (setting.on_resume == OnResume::steerable && options_.resumption.steers) {
        steerings.push_back({setting.name, before, now});
        if (!was_steered) steered_.emplace_back(setting.name);
        continue;
      }
      const std::string text = phrase(
          "{} is {} here, but {} in the run in {}; make them agree, or choose another folder", named(setting.name),
          now.empty() ? "not set" : now, before.empty() ? "not set" : before, options_.checkpoint);
      // One that was given comes first, because the others may only follow from it.
      if (given_.contains(setting.name)) throw InputError(text);
      if (!disagreement) disagreement = text;
    }
  }
  if (disagreement) throw InputError(*disagreement);
  return steerings;
}

void Runner::load(const std::function<void(const Hdf5Reader&)>& read) {
  const auto read_whole = [&](const Hdf5Reader& file) {
    std::ignore = file.attributes("run");  // If these are damaged, the settings came from an earlier checkpoint.
    read(file);
  };
  damaged_ = read_origin(context_, read_whole);
}

Record Runner::signed_by_run(Record facts) const {
  if (const Value id = lookup(identity_, "run_id"); id != Value()) assign(facts, "run_id", id);
  if (!steered_.empty()) assign(facts, steered_name, steered_);
  return facts;
}

double Runner::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::string Runner::name_of_folder() const { return std::filesystem::canonical(folder_.value().path()).filename(); }

void Runner::make_automatic_folder() {
  const AutomaticFolder& automatic = options_.automatic.value();
  folder_.emplace(NewFolder{automatic.stem, automatic.temporary}, context_);
}

void Runner::try_to_save(const std::function<void()>& saving) {
  const bool asked_for = !options_.checkpoint.empty() || checkpoint_setting_in(given_) || folder_required_;
  if (asked_for) return saving();
  try {
    if (saves()) saving();
  } catch (const Error& error) {
    give_up_saving(error.marked());
  } catch (const std::filesystem::filesystem_error& error) {
    give_up_saving(error.what());
  }
}

void Runner::give_up_saving(const std::string& cause) {
  gave_up_ = true;
  context_.warn(phrase("this run is not being saved: {}", cause));
}

void Runner::require_folder() {
  folder_required_ = true;
  if (!folder_) make_automatic_folder();
}

void Runner::write_checkpoint(Job& job) {
  if (!folder_) make_automatic_folder();
  folder_->require_held();
  const bool temporary = automatic_ && options_.automatic->temporary;
  Record run = signed_by_run(with_absolute_paths(store(settings_), temporary ? Path() : folder_->path()));
  if (automatic_ && !temporary) assign(run, automatic_name, name_of_folder());
  try {
    job.save(folder_->checkpoint_path(job.position()), run);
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
  folder_->prune(options_.keep, options_.keep_older);
}

bool Runner::save(Job& job) {
  if (!saves()) return false;
  const Uninterrupted whole;
  const double began = seconds();
  job.prepare_to_save();
  try_to_save([&] { write_checkpoint(job); });
  if (!saves()) return false;
  schedule_save(seconds() - began);
  return true;
}

void Runner::save_and_go_on(Job& job) {
  if (save(job) && !resuming_ && !std::exchange(announced_, true)) announce(AutomaticFolder::Need::checkpoint);
}

void Runner::announce(AutomaticFolder::Need need) const {
  if (automatic_ && options_.automatic->announce) options_.automatic->announce(folder_.value().path(), need);
}

void Runner::stop(const Job& job, bool by_clock) const {
  announce(AutomaticFolder::Need::stop);
  throw Stopped(folder_.value().path(), job.progress(), by_clock);
}

void Runner::schedule_save(double seconds_to_save) {
  const double usual = std::max(usual_seconds_between_saves, work_per_save * seconds_to_save);
  due_ = seconds() + (options_.every_seconds > 0 ? options_.every_seconds : usual);
}

void Runner::begin(Job& job) {
  schedule_save(0);
  if (!folder_) return;
  folder_->take_over();
  for (const Path& path : std::exchange(damaged_, {})) set_aside(path);
  // Also on resuming, since the goal or the outputs may be new.
  if (!(resuming_ && job.finished())) save_and_go_on(job);
}

void Runner::run(Job& job, const Settings& settings) {
  settings_ = without(settings, {key::checkpoint, key::time, key::resume});
  begin(job);

  const auto out_of_time = [&] { return options_.time > 0 && seconds() >= options_.time; };
  Context inner = context_;
  inner.progress = nullptr;
  inner.cancelled = [&] { return context_.is_cancelled() || out_of_time(); };
  const std::int64_t every = options_.every_count;
  const bool periodic = !automatic_ || options_.automatic->periodic;
  double next_look = 0;
  while (!job.finished()) {
    const std::int64_t limit = every > 0 ? (job.position() / every + 1) * every : INT64_MAX;
    bool interrupted = false;
    try {
      job.advance(limit, inner);
    } catch (const Interrupted&) {
      interrupted = true;
    }
    if (folder_ && seconds() >= next_look) {
      try_to_save([&] { folder_->require_held(); });
      next_look = seconds() + seconds_between_looks_at_lock;
    }
    if (context_.progress) {
      Progress now = job.progress();
      if (options_.time > 0) now.seconds_allowed = std::max(options_.time - seconds(), 1e-3);
      context_.progress(now);
    }
    const bool by_clock = (every == 0 || job.between_positions()) && seconds() >= due_;
    if (job.finished()) {
      if (folder_) save(job);
    } else if (interrupted || inner.is_cancelled()) {
      if (!save(job)) throw Interrupted();
      stop(job, !context_.is_cancelled());
    } else if (periodic && (job.position() >= limit || by_clock)) {
      save_and_go_on(job);
    }
  }
}

void Runner::deliver(Job& job, const std::function<void()>& delivery) {
  // A job that has a folder was saved when it finished.
  const auto keep = [&] { return saves() && (folder_ || save(job)); };
  const bool holds_result = automatic_ && options_.automatic->holds_result;
  if (holds_result && keep()) announce(AutomaticFolder::Need::result);
  try {
    delivery();
  } catch (const Interrupted&) {
    if (!keep()) throw;
    stop(job, false);
  } catch (const Error&) {
    if (!holds_result && keep()) announce(AutomaticFolder::Need::result);
    throw;
  }
  if (!holds_result) remove_automatic_folder();
}

void Runner::remove_automatic_folder(const std::vector<Path>& files, const std::vector<Path>& inner_runs) {
  if (automatic_ && folder_) folder_->remove(files, inner_runs);
}

}  // namespace doline
