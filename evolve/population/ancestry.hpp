// Lines of descent. A member points to its nearest recorded ancestor, and that to its own, so an ancestor is freed with
// its last descendant.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "evolve/kind/kind.hpp"

namespace doline {

struct Ancestor;
using AncestorPtr = std::shared_ptr<const Ancestor>;

/// How a member came about.
struct Descent {
  AncestorPtr ancestor{};  ///< Once the member has bred, this may be its own record.
  std::int64_t depth = 0;  ///< Births since the founder, or since a run that kept no ancestry was resumed.
  Edits edits{};           ///< Of all births since the recorded ancestor before it.
};

struct Ancestor {
  std::int64_t id = 0;
  std::int64_t parent = -1;
  std::int64_t born = 0;
  Descent descent{};
  Genome genome{};  ///< Of a program. Nets are too large to keep.
};

/// Whether the number is among the first `all`, or is one of 16 that are evenly spaced in each doubling after them.
[[nodiscard]] bool survives_thinning(std::int64_t number, std::int64_t all);

/// A line has every step up to this depth, and is thinned beyond it. At a million steps it has under 450.
inline constexpr std::int64_t unthinned_depth = 256;

/// Calls `visit` on the ancestors from that one back that are not `known`, oldest first. It should make them known.
void for_each_new_ancestor(const AncestorPtr& newest, const std::function<bool(std::int64_t id)>& known,
                           const std::function<void(const AncestorPtr&)>& visit);

/// The ancestors that all ranks have, so that a message need only name them.
class SharedAncestors {
 public:
  /// Writes those that the readers lack.
  void put(Message& message, std::span<const AncestorPtr> lines) const;
  void take(Message& message);

  /// Every rank calls this at the same point, and then has the lines of all.
  void share(std::span<const AncestorPtr> own, const Communicator& communicator);

  /// Forgets all others. Every rank calls this with the same lines.
  void keep_only(std::span<const AncestorPtr> lines);

  /// Null for -1.
  [[nodiscard]] AncestorPtr find(std::int64_t id) const { return id < 0 ? nullptr : known_.at(id); }

 private:
  std::unordered_map<std::int64_t, AncestorPtr> known_;
};

[[nodiscard]] inline std::int64_t id_of(const AncestorPtr& ancestor) { return ancestor ? ancestor->id : -1; }

}  // namespace doline
