#include "cave/regions/region_forest.hpp"

#include <utility>

namespace doline {

RegionForest::RegionForest(RegionSpace space, std::vector<Region> pieces)
    : space_(space), pieces_(std::move(pieces)), parents_(pieces_.size()) {
  for (std::uint32_t piece = 0; PieceLink & parent : parents_) parent.piece = piece++;
}

std::uint32_t RegionForest::add(const Region& piece) {
  pieces_.push_back(piece);
  return parents_.emplace_back(PieceLink{static_cast<std::uint32_t>(parents_.size())}).piece;
}

std::uint32_t RegionForest::add_alias(PieceLink link) {
  const std::uint32_t alias = add({});
  parents_[alias] = link;
  return alias;
}

void RegionForest::clear() {
  pieces_.clear();
  parents_.clear();
}

void RegionForest::join(PieceLink a, PieceLink b) {
  a = root_of(a);
  b = root_of(b);
  if (a.piece == b.piece) {
    if (a.turns != b.turns) pieces_[a.piece].wraps = true;
    return;
  }
  if (pieces_[a.piece].size < pieces_[b.piece].size) std::swap(a, b);
  const Turns turns = a.turns - b.turns;
  parents_[b.piece] = {a.piece, turns};
  Region part = std::exchange(pieces_[b.piece], {});
  if (turns != Turns()) space_.move(part, space_.way_round({turns.x, turns.y, turns.z}));

  Region& whole = pieces_[a.piece];
  whole.size += part.size;
  whole.sum_x += part.sum_x;
  whole.sum_y += part.sum_y;
  whole.sum_z += part.sum_z;
  whole.sum_of_squares += part.sum_of_squares;
  whole.sides |= part.sides;
  whole.wraps = whole.wraps || part.wraps;
}

}  // namespace doline
