// A net as a value, and as a player.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "evolve/kind/kind.hpp"
#include "evolve/kind/policy.hpp"
#include "evolve/net/layout.hpp"

namespace doline {

struct alignas(64) WeightRow {
  std::array<std::int16_t, row_units> units;
};

/// How a net learns. Each is a share, out of 1024.
struct Hyperparameters {
  int pace = 256;   ///< A quarter is the usual rate of learning.
  int slips = 100;  ///< Of its moves in training games, those made at random.
  int trace = 400;  ///< The lambda of TD(lambda).
};

struct Net {
  std::shared_ptr<const Layout> layout;
  int line = 0;  ///< That it was bred for. It is not told this, and keeps it only to warn of another.
  Hyperparameters hyperparameters{};
  std::int64_t lessons = 0;  ///< Games that it and its ancestors have learnt from.
  std::int64_t family = 0;   ///< Its founder's. Only relatives' units mean the same.
  std::vector<WeightRow> weights{};
  std::vector<WeightRow> fractions{};  ///< The next 16 bits of each weight, which only learning needs; or none.
  Variant variant{};                   ///< That it was bred for, like `line`.

  [[nodiscard]] const Architecture& architecture() const { return layout->architecture(); }

  /// The bounds of one weight. A local one for a marked cell is fixed.
  [[nodiscard]] std::pair<int, int> bounds(std::size_t row, int unit) const;
};

/// Whether any of its boards has rock.
[[nodiscard]] bool has_rock(const Game& game);

/// It looks `depth` moves ahead, its own included.
[[nodiscard]] PolicyPtr policy_of(Net net, int depth = 1);

/// Only of a player that is one.
[[nodiscard]] const Net& net_of(const Policy& player);

/// A row of facts, a row for each shape, the weights, and any fractions. docs/files.md has the layout.
[[nodiscard]] Genome pack_net(const Policy& player);

/// Throws InputError if it is no net.
[[nodiscard]] PolicyPtr unpack_net(std::span<const std::int16_t> genome);

}  // namespace doline
