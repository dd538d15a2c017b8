// Changes to a rater, which fall mostly on code that affects its rating.
#pragma once

#include "evolve/kind/editor.hpp"

namespace doline {

class RaterEditor final : public Editor {
 public:
  using Editor::Editor;

  Edit edit() override;

 private:
  [[nodiscard]] int pick() override;
  [[nodiscard]] int pick_to_drop() override;
  [[nodiscard]] unsigned preferred_registers(char letter, int at) override;
  [[nodiscard]] Instruction new_instruction(int at) override;

  [[nodiscard]] int pick_from(const std::vector<int>& some);
  [[nodiscard]] unsigned live_before(int at) const;
  [[nodiscard]] unsigned written_before(int at) const;

  /// Another operation on the same registers.
  void change_operation(int at);

  /// Computes something new in a spare register, and combines it with a value that matters.
  void insert_term();
};

}  // namespace doline
