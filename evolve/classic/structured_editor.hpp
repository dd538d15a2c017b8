// Mutations that change a classic program's structure: guards, loops, scans and blocks, beside point mutations.
//
// A useful look takes an offset, a `look`, a constant, a comparison and a jump, and each of them alone does nothing or
// does harm. So these mutations add them as one. Which cells a program tests, for what and in which order, is left to
// selection. The order of the draws is part of every evolution, so a change to it needs a new scheme.
#pragma once

#include <functional>
#include "evolve/classic/blocks.hpp"
#include "evolve/kind/editor.hpp"
#include "evolve/option_data.hpp"

namespace doline {

class StructuredEditor : public Editor {
 public:
  /// The palette must leave the registers of scans alone.
  StructuredEditor(const Palette& palette, Program& program, const MutationOptions& options, Stream& random);

  /// One mutation that fits, after which the code that can never move is dropped.
  Edit edit() override;

  /// Takes in a scan of the donor with its images, or else one of its other blocks.
  void splice(const Program& donor) override;

 private:
  using Blocks = std::vector<CodeBlock>;

  /// Tries `change` on the program's blocks a few times, until it gives another program that is not too long.
  void rewrite(const std::function<void(Blocks&)>& change);

  [[nodiscard]] Mutation choose_mutation();
  [[nodiscard]] std::size_t choose_block(const Blocks& blocks);
  [[nodiscard]] std::vector<std::size_t> choose_group(const Blocks& blocks);
  [[nodiscard]] Blocks with_some_images(const Scan& scan);
  void insert_anywhere(Blocks& blocks, const Blocks& added);
  void insert_near(Blocks& blocks, std::size_t place, const Blocks& added);

  void change_guard(Blocks& blocks);
  void add_loop(Blocks& blocks);
  void add_image(Blocks& blocks);
  void rearrange(Blocks& blocks);
  void change_instruction(Blocks& blocks);

  [[nodiscard]] Sight sight() const { return program_.rules.sight; }

  MutationOptions options_;
};

}  // namespace doline
