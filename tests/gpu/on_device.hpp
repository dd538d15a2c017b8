// What the tests on a device share. $DOLINE_DEVICE names it, and is the best OpenCL device by default.
#pragma once

#include <cstdlib>

#include "cave/step/backend.hpp"
#include "kernels/devices.hpp"
#include "kernels/gpu/accelerator.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {

class OnDevice : public testing::Test {
 protected:
  void SetUp() override {
    const char* const name = std::getenv("DOLINE_DEVICE");
    if (name == nullptr && list_devices().empty()) GTEST_SKIP() << found_devices().why_none;
    context_.device = resolved(parse_device(name == nullptr ? "opencl" : name));
    usual_ = tuning();
  }

  void TearDown() override {
    if (!context_.device.is_cpu()) tuning() = usual_;
  }

  [[nodiscard]] DeviceTuning& tuning() const { return accelerator_of(context_.device).tuning; }
  [[nodiscard]] const Backend& device() const { return backend_of(context_); }
  [[nodiscard]] static const Backend& cpu() { return backend_of({}); }

  /// Fewer with $DOLINE_FEW_TRIALS, for a simulator.
  [[nodiscard]] static int trials(int usual) {
    return std::getenv("DOLINE_FEW_TRIALS") == nullptr ? usual : static_cast<int>(divide_up(usual, 10));
  }

  /// Cuts the work up in another way.
  void shuffle_tuning(Dice& dice) const {
    tuning().busy_items = dice.pick({1, 8, 256, 1 << 16});
    tuning().launch_work = dice.pick({1 << 15, 1 << 22, 1 << 28});
  }

  Context context_;
  DeviceTuning usual_{};
};

inline std::string text_of(const Recipe& recipe) {
  std::string text =
      to_string(recipe.size) + ' ' + (recipe.window ? to_string(*recipe.window) : to_string(recipe.edge));
  for (const Stage& stage : recipe.stages) text += "; " + to_string(stage);
  return text + "; seed " + std::to_string(recipe.seed);
}

}  // namespace doline
