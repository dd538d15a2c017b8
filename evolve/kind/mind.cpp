#include "evolve/kind/mind.hpp"

#include <utility>

#include "kernels/base/refuse.hpp"

namespace doline {

Mind::~Mind() {
  for (const Setup* setup = setups_; setup != nullptr;) delete std::exchange(setup, setup->older);
}

Turn Mind::take_turn(const Ground& /*ground*/, Memory& /*memory*/, WideView /*view*/, std::string* /*account*/) const {
  fail("a player without a memory was asked for a turn of its own");
}

std::shared_ptr<const Mind> Mind::looking_ahead(int /*moves*/) const { refuse("only a net can look ahead"); }

std::shared_ptr<const Mind> Mind::in_arena_of(const Game& /*game*/) const {
  refuse("a built-in player has no game of its own");
}

const PlayerCode& Mind::add_setup(const Ground& ground) const {
  std::unique_ptr<Setup> setup = set_up(ground);
  setup->ground = ground;
  while (!setups_.compare_exchange_weak(setup->older, setup.get())) {
  }
  return *setup.release()->code;
}

}  // namespace doline
