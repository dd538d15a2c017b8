// What a `Player` holds. Each kind and each built-in derives its own.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "evolve/player.hpp"
#include "evolve/table/ground.hpp"

namespace doline {

/// A player as set up for a ground: its code, and whatever that points to.
struct Setup {
  virtual ~Setup() = default;

  [[nodiscard]] bool suits(const Ground& other) const {
    return exact ? ground == other : ground.board == other.board && ground.variant.gravity == other.variant.gravity;
  }

  const PlayerCode* code = nullptr;
  bool exact = false;  ///< It depends on more than the board's size and gravity.
  Ground ground{};
  const Setup* older = nullptr;
};

/// It never changes, and any thread may use it.
class Mind {
 public:
  Mind() = default;
  Mind(const Mind&) = delete;
  Mind& operator=(const Mind&) = delete;
  virtual ~Mind();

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
  [[nodiscard]] virtual std::shared_ptr<const Mind> looking_ahead(int moves) const;

  /// That it was bred for, if it knows.
  [[nodiscard]] virtual std::optional<Game> game() const { return std::nullopt; }

  /// Of one without a text: the same player, whose `game` has that game's arena.
  [[nodiscard]] virtual std::shared_ptr<const Mind> in_arena_of(const Game& game) const;

  /// Why it may play this game badly, or nothing.
  [[nodiscard]] virtual std::string misfit(const Game& /*game*/) const { return ""; }

  /// The same player, set up with as much care as that many games repay; or null if this one is.
  [[nodiscard]] virtual std::shared_ptr<const Mind> prepared_for(std::int64_t /*games*/) const { return nullptr; }

  /// One turn, if its code `remembers`. If there is an `account`, lines that tell what it did are added to that.
  [[nodiscard]] virtual Turn take_turn(const Ground& ground, Memory& memory, WideView view, std::string* account) const;

  /// It is made once for all the grounds that it suits. Throws InputError if the player cannot play there.
  [[nodiscard]] const PlayerCode& code(const Ground& ground) const {
    const Setup* setup = setups_.load(std::memory_order_acquire);
    while (setup != nullptr && !setup->suits(ground)) setup = setup->older;
    return setup != nullptr ? *setup->code : add_setup(ground);
  }

  // Of a player that evolves. The last two leave out what cannot affect its moves.
  std::uint64_t fingerprint = 0;
  int length = 0;
  std::uint64_t behaviour = 0;
  int live_length = 0;

 private:
  /// It need set only `code` and `exact`.
  [[nodiscard]] virtual std::unique_ptr<Setup> set_up(const Ground& ground) const = 0;
  const PlayerCode& add_setup(const Ground& ground) const;

  mutable std::atomic<const Setup*> setups_ = nullptr;
};

}  // namespace doline
