// How a player chooses its moves. A `Player` holds one. Each kind and each built-in derives its own.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "evolve/program_data.hpp"
#include "evolve/table/game_geometry.hpp"
#include "settings/record.hpp"

namespace doline {

/// A player as set up for a geometry: its code, and whatever that points to.
struct Setup {
  virtual ~Setup() = default;

  [[nodiscard]] bool suits(const GameGeometry& other) const {
    return exact ? geometry == other
                 : geometry.board == other.board && geometry.variant.gravity == other.variant.gravity;
  }

  const PlayerCode* code = nullptr;
  bool exact = false;  ///< It depends on more than the board's size and gravity.
  GameGeometry geometry{};
  const Setup* older = nullptr;
};

class Policy;
using PolicyPtr = std::shared_ptr<const Policy>;

/// It never changes, and any thread may use it.
class Policy : public std::enable_shared_from_this<Policy> {
 public:
  Policy() = default;
  Policy(const Policy&) = delete;
  Policy& operator=(const Policy&) = delete;
  virtual ~Policy();

  /// What `Player::from_text` reads, if it `has_text`; else a line about it.
  [[nodiscard]] virtual std::string text() const = 0;

  /// Null unless it is one.
  [[nodiscard]] virtual const Program* program() const { return nullptr; }

  /// Nothing for a built-in.
  [[nodiscard]] virtual std::optional<Kind> kind() const {
    return program() != nullptr ? std::optional(program()->kind) : std::nullopt;
  }

  /// Any other is stored as its kind's genome.
  [[nodiscard]] bool has_text() const { return program() != nullptr || !kind(); }

  /// What `inspect` shows of one without a text.
  [[nodiscard]] virtual Record facts() const { return {}; }

  /// Throws InputError if it cannot look that far ahead.
  [[nodiscard]] virtual std::shared_ptr<const Policy> looking_ahead(int moves) const;

  /// That it was bred for, if it knows.
  [[nodiscard]] virtual std::optional<Game> game() const { return std::nullopt; }

  /// Of one without a text: the same player, whose `game` has that game's arena.
  [[nodiscard]] virtual std::shared_ptr<const Policy> in_arena_of(const Game& game) const;

  /// Why it may play this game badly, or nothing.
  [[nodiscard]] virtual std::string misfit(const Game& /*game*/) const { return ""; }

  /// The same player, set up with as much care as that many games repay; or null if this one is.
  [[nodiscard]] virtual std::shared_ptr<const Policy> prepared_for(std::int64_t /*games*/) const { return nullptr; }

  /// One turn, if its code `remembers`. If there is a `trace`, lines that tell what it did are added to that.
  [[nodiscard]] virtual Turn take_turn(const GameGeometry& geometry, Memory& memory, WideView view,
                                       std::string* trace) const;

  /// It is made once for all the geometries that it suits. Throws InputError if the player cannot play there.
  [[nodiscard]] const PlayerCode& code(const GameGeometry& geometry) const {
    const Setup* setup = setups_.load(std::memory_order_acquire);
    while (setup != nullptr && !setup->suits(geometry)) setup = setup->older;
    return setup != nullptr ? *setup->code : add_setup(geometry);
  }

  // Of a player that evolves. The last two leave out what cannot affect its moves.
  std::uint64_t fingerprint = 0;
  int length = 0;
  std::uint64_t behaviour = 0;
  int live_length = 0;

 private:
  /// It need set only `code` and `exact`.
  [[nodiscard]] virtual std::unique_ptr<Setup> set_up(const GameGeometry& geometry) const = 0;
  const PlayerCode& add_setup(const GameGeometry& geometry) const;

  mutable std::atomic<const Setup*> setups_ = nullptr;
};

}  // namespace doline
