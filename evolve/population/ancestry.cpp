#include "evolve/population/ancestry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_set>

namespace doline {

bool survives_thinning(std::int64_t number, std::int64_t all) {
  constexpr std::uint64_t kept_in_doubling = 16;
  const auto count = static_cast<std::uint64_t>(number);
  return number < all || count % std::max<std::uint64_t>(1, std::bit_floor(count) / kept_in_doubling) == 0;
}

void for_each_new_ancestor(const AncestorPtr& newest, const std::function<bool(std::int64_t)>& known,
                           const std::function<void(const AncestorPtr&)>& visit) {
  std::vector<AncestorPtr> line;
  for (AncestorPtr one = newest; one && !known(one->id); one = one->descent.ancestor) line.push_back(one);
  std::for_each(line.rbegin(), line.rend(), visit);
}

void SharedAncestors::put(Message& message, std::span<const AncestorPtr> lines) const {
  std::unordered_set<std::int64_t> sent;
  const auto known = [&](std::int64_t id) { return known_.contains(id) || sent.contains(id); };
  for (const AncestorPtr& line : lines) {
    for_each_new_ancestor(line, known, [&](const AncestorPtr& one) {
      const auto& [before, depth, edits] = one->descent;
      message.put(true).put(std::array{one->id, one->parent, one->born, id_of(before), depth, edits.bits});
      message.put_list(one->genome);
      sent.insert(one->id);
    });
  }
  message.put(false);
}

void SharedAncestors::take(Message& message) {
  while (message.take<bool>()) {
    const auto [id, parent, born, before, depth, edits] = message.take<std::array<std::int64_t, 6>>();
    Ancestor one{id, parent, born, {find(before), depth, {edits}}, message.take_list<Genome>()};
    known_.try_emplace(id, std::make_shared<const Ancestor>(std::move(one)));
  }
}

void SharedAncestors::share(std::span<const AncestorPtr> own, const Communicator& communicator) {
  Message sent;
  put(sent, own);
  for (Message& part : communicator.exchange(std::move(sent))) take(part);
}

void SharedAncestors::keep_only(std::span<const AncestorPtr> lines) {
  known_.clear();
  for (const AncestorPtr& line : lines) {
    for_each_new_ancestor(
        line, [&](std::int64_t id) { return known_.contains(id); },
        [&](const AncestorPtr& one) { known_[one->id] = one; });
  }
}

}  // namespace doline
