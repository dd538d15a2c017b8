// Another program, which answers a line with a line.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace doline {

/// Its messages lack a subject, as in "ended without an answer".
class ChildProcess {
 public:
  /// Starts it without a shell, in a process group of its own. Throws InputError if it cannot be.
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Closes its input, gives it a second to end, and kills what is left of its group.
  ~ChildProcess();

  /// Throws Error if no answer comes within that time, and Interrupted if the work is cancelled meanwhile.
  [[nodiscard]] std::string ask(const std::string& line, double seconds);

  /// The same for a line that has no answer. It is no failure if the program has ended.
  void tell(const std::string& line, double seconds) const;

 private:
  /// How it ended, if it does within that time. It is not reaped, so its group's number stays its own.
  [[nodiscard]] std::string ending(double seconds) const;

  pid_t id_ = 0;
  int to_ = -1;
  int from_ = -1;
  std::string unread_;
};

}  // namespace doline
