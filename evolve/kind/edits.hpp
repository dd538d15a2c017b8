// The kinds of change that make a child from its parent, as its ancestry tells them.
#pragma once

#include <cstdint>
#include <string>

namespace doline {

/// Checkpoints store their numbers, so new ones go at the end.
enum class Edit {
  crossover,
  insertion,
  deletion,
  redraw,
  operand,
  term,
  guard,
  loop,
  scan,
  image,
  block,
  point,
  habit,
  architecture
};

/// A set of them.
struct Edits {
  std::int64_t bits = 0;

  void add(Edit edit) { bits |= std::int64_t{1} << static_cast<int>(edit); }
  void add(Edits more) { bits |= more.bits; }
};

/// As "crossover, guard".
[[nodiscard]] std::string to_string(Edits edits);

}  // namespace doline
