// Joining pieces of regions, also across the edges of a torus.
#pragma once

#include <vector>

#include "cave/regions/region_sums.hpp"

namespace doline {

/// How often a way goes round the torus along each axis.
struct Turns {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  friend constexpr Turns operator+(Turns a, Turns b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Turns operator-(Turns a, Turns b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(Turns, Turns) = default;
};

/// Some cells belong to that piece, and lie that many turns on from their places in the grid once it is unwrapped.
struct PieceLink {
  std::uint32_t piece = 0;
  Turns turns{};

  /// The link of their image, which lies `away` from them.
  [[nodiscard]] PieceLink of_image(Turns away) const { return {piece, turns - away}; }
};

/// A union-find whose links count turns. A root holds its whole region, unwrapped, and any other piece is empty.
class RegionForest {
 public:
  explicit RegionForest(RegionSpace space, std::vector<Region> pieces = {});

  [[nodiscard]] const RegionSpace& space() const { return space_; }
  [[nodiscard]] std::vector<Region>& pieces() { return pieces_; }

  /// These two return the new piece's number. The second adds an empty piece that stands for a link.
  std::uint32_t add(const Region& piece);
  std::uint32_t add_alias(PieceLink link);

  void clear();

  /// The same cells as a part of their root.
  [[nodiscard]] PieceLink root_of(PieceLink link) {
    PieceLink& own = parents_[link.piece];
    while (parents_[own.piece].piece != own.piece)
      own = {parents_[own.piece].piece, own.turns + parents_[own.piece].turns};
    return {own.piece, link.turns + own.turns};
  }

  /// The two links are of cells that touch without crossing an edge.
  void join(PieceLink a, PieceLink b);

 private:
  RegionSpace space_;
  std::vector<Region> pieces_;
  std::vector<PieceLink> parents_;
};

}  // namespace doline
