#include "kernels/base/interrupt.hpp"

#include <utility>

namespace doline {
namespace {

thread_local Alarm* heeded_alarm = nullptr;

}  // namespace

AlarmScope::AlarmScope(Alarm* alarm) : outer_(std::exchange(heeded_alarm, alarm)) {}
AlarmScope::~AlarmScope() { heeded_alarm = outer_; }
Alarm* AlarmScope::current() { return heeded_alarm; }

void stop_if_interrupted() {
  Alarm* const alarm = heeded_alarm;
  if (alarm == nullptr) return;
  const bool may_ask = alarm->context.cancels_on_any_thread || alarm->owner == std::this_thread::get_id();
  if (may_ask && alarm->context.is_cancelled()) alarm->raised = true;
  if (alarm->raised.load(std::memory_order_relaxed)) throw Interrupted();
}

}  // namespace doline
