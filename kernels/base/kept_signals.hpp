// Keeping the process's signal handlers while a library starts. An OpenCL driver may load LLVM, which replaces them.
#pragma once

#include <array>
#include <csignal>

namespace doline {

/// While it lives, the calling thread holds back the signals that stop a job. Then it puts their handlers back, and
/// lets them in.
class KeptSignals {
 public:
  KeptSignals();
  KeptSignals(const KeptSignals&) = delete;
  KeptSignals& operator=(const KeptSignals&) = delete;
  ~KeptSignals();

 private:
  static constexpr std::array signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGPIPE, SIGXCPU, SIGXFSZ};

  std::array<struct sigaction, signals.size()> actions_{};
  sigset_t mask_{};
};

}  // namespace doline
