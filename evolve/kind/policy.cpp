#include "evolve/kind/policy.hpp"

#include <utility>

#include "kernels/base/refuse.hpp"

namespace doline {

Policy::~Policy() {
  for (const Setup* setup = setups_; setup != nullptr;) delete std::exchange(setup, setup->older);
}

Turn Policy::take_turn(const GameGeometry& /*geometry*/, Memory& /*memory*/, WideView /*view*/,
                       std::string* /*trace*/) const {
  fail("a player without a memory was asked for a turn of its own");
}

std::shared_ptr<const Policy> Policy::looking_ahead(int /*moves*/) const { refuse("only a net can look ahead"); }

std::shared_ptr<const Policy> Policy::in_arena_of(const Game& /*game*/) const {
  refuse("a built-in player has no game of its own");
}

const PlayerCode& Policy::add_setup(const GameGeometry& geometry) const {
  std::unique_ptr<Setup> setup = set_up(geometry);
  setup->geometry = geometry;
  while (!setups_.compare_exchange_weak(setup->older, setup.get())) {
  }
  return *setup.release()->code;
}

}  // namespace doline
