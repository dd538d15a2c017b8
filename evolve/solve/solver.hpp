// Exact values of small boards, by alpha-beta search with a table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "evolve/solve/windows.hpp"
#include "kernels/context.hpp"

namespace doline {

/// Any number of threads may use one solver, and share what it has learnt.
class Solver {
 public:
  /// Throws as `Windows` does.
  explicit Solver(const GameGeometry& geometry);

  /// The mover's final margin when both play their best.
  [[nodiscard]] int value(const Standing& standing, const Context& context = {});

  /// Every move that keeps that margin.
  [[nodiscard]] std::uint64_t best_moves(const Standing& standing);

  /// For each move, lowest cell first: the cell, and the mover's final margin after it.
  [[nodiscard]] std::vector<std::array<int, 2>> move_values(const Standing& standing, const Context& context = {});

 private:
  bool reaches(const Standing& standing, int goal);

  /// The least key among a position's mirror images and turns.
  [[nodiscard]] std::uint64_t least_key(const Standing& standing) const;

  /// For each byte of a key, what each of its values becomes under one symmetry.
  using KeyImages = std::array<std::array<std::uint64_t, 256>, 6>;

  Windows windows_;
  Variant variant_;
  std::vector<KeyImages> symmetries_;
  std::vector<std::atomic<std::uint64_t>> table_;
};

}  // namespace doline
