#include "kernels/base/interrupt.hpp"

#include <utility>

namespace doline {
namespace {

thread_local StopToken* heeded_token = nullptr;

}  // namespace

StopScope::StopScope(StopToken* token) : outer_(std::exchange(heeded_token, token)) {}
StopScope::~StopScope() { heeded_token = outer_; }
StopToken* StopScope::current() { return heeded_token; }

void stop_if_interrupted() {
  StopToken* const token = heeded_token;
  if (token == nullptr) return;
  const bool may_ask = token->context.cancels_on_any_thread || token->owner == std::this_thread::get_id();
  if (may_ask && token->context.is_cancelled()) token->raised = true;
  if (token->raised.load(std::memory_order_relaxed)) throw Interrupted();
}

}  // namespace doline
