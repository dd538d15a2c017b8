#include "kernels/base/kept_signals.hpp"

#include <pthread.h>

namespace doline {

KeptSignals::KeptSignals() {
  sigset_t held;
  sigemptyset(&held);
  for (std::size_t i = 0; i < signals.size(); ++i) {
    sigaddset(&held, signals[i]);
    sigaction(signals[i], nullptr, &actions_[i]);
  }
  pthread_sigmask(SIG_BLOCK, &held, &mask_);
}

KeptSignals::~KeptSignals() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &actions_[i], nullptr);
  pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
}

}  // namespace doline
