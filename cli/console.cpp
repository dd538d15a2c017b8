#include "cli/console.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/devices.hpp"
#include "settings/command_line.hpp"

namespace doline::cli {
namespace {

std::atomic<int> first_signal = 0;
std::atomic<std::int64_t> first_interrupt = 0;  ///< When SIGINT first came, in milliseconds of the steady clock.

void on_signal(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  if (signal != SIGINT) return;
  const std::int64_t now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  std::int64_t first = 0;
  // `timeout` and some shells send one Ctrl-C twice, to the process and to its group.
  if (first_interrupt.compare_exchange_strong(first, now) || now - first < 20) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

[[noreturn]] void output_failed() {
  if (errno == EPIPE) throw BrokenPipe();
  if (errno == EINTR) throw Interrupted();
  fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

void print_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

Settings settings_of(CommonOptions& options) {
  const Settings own{
      path_setting(key::config, "FILE.toml", options.config, "Read settings from this file; flags override it"),
      switch_setting("quiet", options.quiet, "Show no progress and no summary"),
      switch_setting("json", options.json, "Print one JSON object, and nothing else"),
  };
  const Settings device = options.uses_device ? Settings{device_setting(options.device)} : Settings();
  return in_group("The device", device) +
         in_group("Every command", machine_settings(options.threads, options.isa) + own);
}

void catch_signals() {
  struct sigaction action {};  // Without SA_RESTART, so that a wait for input ends too.
  action.sa_handler = on_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) sigaction(signal, &action, nullptr);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // nohup has it ignored.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

int caught_signal() { return first_signal; }

void print(std::string_view text) {
  if (text.size() > 1000) stop_if_interrupted();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

std::string as_flag(std::string_view name, std::string_view value) {
  const std::string flag = name == "output" ? "-o" : flag_of(name);
  return value.empty() || value == "true" ? flag : fmt::format("{} {}", flag, value);
}

void complain(std::string_view message) { print_error(fmt::format("doline: {}\n", printable(message))); }

std::string progress_line(const Progress& now, double rate) {
  const auto share = static_cast<double>(now.done) / static_cast<double>(now.total);
  std::string line = now.total == 0
                         ? counted(now.done, now.unit)
                         : fmt::format("{} of {} ({:.0f}%)", now.done, counted(now.total, now.unit), 100 * share);
  if (rate > 0) line += fmt::format(", {:.{}f} a second", rate, rate < 10 ? 2 : 0);
  double left = now.total == 0 || rate <= 0 ? INFINITY : static_cast<double>(now.total - now.done) / rate;
  if (now.seconds_allowed > 0) left = std::min(left, now.seconds_allowed);
  if (std::isfinite(left)) line += fmt::format(", {} left", format_seconds(left));
  return now.note.empty() ? line : line + "; " + now.note;
}

Console::Console(const CommonOptions& options, Communicator communicator, std::function<bool()> cancelled)
    : options_(options),
      communicator_(std::move(communicator)),
      terminal_(isatty(STDERR_FILENO) != 0),
      next_progress_(terminal_ ? 0.5 : 10) {
  context_.isa = options.isa;
  context_.device = resolved(options.device, communicator_.rank_on_node);
  context_.spelling = as_flag;
  context_.cancels_on_any_thread = true;
  context_.cancelled = std::move(cancelled);
  context_.warning = [this](const std::string& message) { notify("warning: " + message); };
  if (!options.quiet) context_.progress = [this](const Progress& now) { show_progress(now); };
}

double Console::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Console::say(std::string_view line) {
  if (options_.quiet || options_.json) return;
  clear_progress();
  if (output_reserved_) flush_output();
  (output_reserved_ ? print_error : print)(printable(line) + '\n');
}

void Console::notify(std::string_view message) {
  clear_progress();
  complain(message);
}

void Console::say_written(const std::vector<std::string>& files) {
  if (!files.empty()) say(fmt::format("wrote {}", fmt::join(files, ", ")));
}

void Console::answer(std::string_view text) {
  if (options_.json) return;
  clear_progress();
  print(text);
}

void Console::report(const std::function<void(JsonWriter&)>& fill) {
  if (!options_.json) return;
  clear_progress();
  JsonWriter json(print);
  fill(json.object());
  if (communicator_.size > 1) json.value("ranks", std::int64_t{communicator_.size});
  if (options_.uses_device) json.value("device", to_string(context_.device));
  if (!context_.device.is_cpu()) json.value("device_name", info_of(context_.device).name);
  json.values({{"isa", to_string(options_.isa)}, {"threads", std::int64_t{options_.threads}}, {"seconds", seconds()}})
      .end();
  print("\n");
}

void Console::report(const Record& record) {
  report([&](JsonWriter& json) { json.values(record); });
}

void Console::show_progress(const Progress& now) {
  const double time = seconds();
  if (now.unit != first_.unit || now.done < first_.done) {
    first_ = now;
    first_seconds_ = time;
  }
  if (time < next_progress_ || now.done == first_.done) return;
  next_progress_ = time + (terminal_ ? 0.2 : std::clamp(time, 10.0, 600.0));
  const double rate = static_cast<double>(now.done - first_.done) / (time - first_seconds_);
  const std::string line = progress_line(now, rate);
  // A terminal cuts a long line off, since one that wrapped could not be replaced.
  print_error(terminal_ ? "\r\x1b[?7l" + line + "\x1b[K\x1b[?7h" : line + "\n");
  progress_shown_ = terminal_;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) print_error("\r\x1b[K");
}

}  // namespace doline::cli
