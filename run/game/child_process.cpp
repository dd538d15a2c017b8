#include "run/game/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <tuple>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr std::size_t longest_answer = 1000;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void require_patience(std::chrono::steady_clock::time_point start, double seconds) {
  stop_if_interrupted();
  if (seconds_since(start) > seconds)
    fail("gave no answer in {}; it must flush each line, or be given more `engine_time`", format_seconds(seconds));
}

/// Returns 0, or the number of the error.
int spawn(pid_t& id, std::vector<std::string>& command, int input, int output) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  std::array input{-1, -1};
  std::array output{-1, -1};
  const bool piped = pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0;
  const int error = piped ? spawn(id_, command, input[0], output[1]) : errno;
  to_ = input[1];
  from_ = output[0];
  for (const int end : {input[0], output[1], error != 0 ? to_ : -1, error != 0 ? from_ : -1}) {
    if (end >= 0) close(end);
  }
  if (error != 0) refuse("cannot be started: {}: {}", command[0], std::generic_category().message(error));
  fcntl(to_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  close(to_);
  std::ignore = ending(1);
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may have left its group.
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
  close(from_);
}

std::string ChildProcess::ending(double seconds) const {
  for (const auto start = std::chrono::steady_clock::now();;) {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0)
      return fmt::format("ended {} {}", info.si_code == CLD_EXITED ? "with status" : "by signal", info.si_status);
    if (seconds_since(start) >= seconds) return "";
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void ChildProcess::tell(const std::string& line, double seconds) const {
  std::string unsent = line + '\n';
  for (const auto start = std::chrono::steady_clock::now(); !unsent.empty();) {
    require_patience(start, seconds);
    pollfd end{to_, POLLOUT, 0};
    if (poll(&end, 1, 50) <= 0) continue;
    // If it has closed its input, reading tells what became of it.
    const ssize_t sent = write(to_, unsent.data(), unsent.size());
    if (sent >= 0 || errno == EPIPE) unsent.erase(0, sent >= 0 ? static_cast<std::size_t>(sent) : unsent.size());
  }
}

std::string ChildProcess::ask(const std::string& line, double seconds) {
  const auto start = std::chrono::steady_clock::now();
  tell(line, seconds);
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > longest_answer) fail("answered {}, which is far too long", in_quotes(unread_));
    require_patience(start, seconds);
    pollfd end{from_, POLLIN, 0};
    const bool ready = poll(&end, 1, 50) > 0;
    std::array<char, 256> piece{};
    const ssize_t count = ready ? read(from_, piece.data(), piece.size()) : -1;
    if (count > 0) unread_.append(piece.data(), static_cast<std::size_t>(count));
    if (count == 0) {
      const std::string how = ending(1);
      fail("{} without an answer", how.empty() ? "closed its output" : how);
    }
  }
  std::string answer = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, answer.size() + 1);
  return answer;
}

}  // namespace doline
