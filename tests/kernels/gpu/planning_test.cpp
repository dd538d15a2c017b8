// What the host works out for a device. tests/gpu has the tests that need one.
#include "kernels/gpu/device_choice.hpp"
#include "kernels/gpu/rule_circuit.hpp"
#include "kernels/gpu/strips.hpp"
#include "tests/support/testing.hpp"

namespace doline {
namespace {

void expect_circuit_follows(Rule rule, std::size_t most_gates) {
  const std::vector<Gate> circuit = circuit_for(rule);
  EXPECT_LE(circuit.size(), most_gates) << to_string(rule);
  for (unsigned square = 0; square < 512; ++square) {
    const auto cell = [&](unsigned i) { return (square >> i) & 1; };
    unsigned lows = 0;
    unsigned highs = 0;
    for (unsigned row = 0; row < 9; row += 3) {
      lows += (cell(row) + cell(row + 1) + cell(row + 2)) % 2;
      highs += (cell(row) + cell(row + 1) + cell(row + 2)) / 2;
    }
    std::vector<unsigned> signals{lows % 2, lows / 2, highs % 2, highs / 2, cell(4)};
    for (const Gate& gate : circuit) {
      unsigned row = 0;
      for (const int input : gate.inputs) row = 2 * row + signals.at(static_cast<std::size_t>(input));
      signals.push_back((gate.table >> row) & 1);
    }
    ASSERT_EQ(signals.back() != 0, rule.next(cell(4) != 0, static_cast<int>(lows + 2 * highs - cell(4))))
        << to_string(rule);
  }
}

}  // namespace

TEST(RuleCircuit, FollowsItsRuleInAtMostSixGatesAndThreeForTheClassicOnes) {
  for (const Rule rule : {life, threshold_rule(3, 4), threshold_rule(3, 6), threshold_rule(5, 6), threshold_rule(4, 4)})
    expect_circuit_follows(rule, 3);
  expect_circuit_follows({}, 1);
  Dice dice(1);
  for (int trial = 0; trial < 12; ++trial)
    expect_circuit_follows(
        {static_cast<std::uint16_t>(dice.between(0, 511)), static_cast<std::uint16_t>(dice.between(0, 511))}, 6);
}

TEST(Strips, KeepFourFifthsOfWhatTheyComputeOnALargeGrid) {
  constexpr Extent size{65536, 65536};
  for (const std::int64_t compute_units : {2, 132, 300})
    EXPECT_GT(Strips(size, 8, 512 * compute_units).kept_share(size, 8), 0.8);
}

TEST(DeviceChoice, TakesTheBestClassInTurnAndFastestFirst) {
  FoundDevices found{{{.number = 0, .name = "a CPU", .compute_units = 999, .megahertz = 9},
                      {.number = 1, .is_gpu = true, .compute_units = 999, .megahertz = 9},
                      {.number = 2, .is_gpu = true, .has_own_memory = true, .compute_units = 10, .megahertz = 1},
                      {.number = 3, .is_gpu = true, .has_own_memory = true, .compute_units = 20, .megahertz = 1}}};
  const auto chosen = [&](const char* name, int turn) { return choose_device(found, parse_device(name), turn).number; };
  EXPECT_THAT(
      (std::array{chosen("gpu", 0), chosen("GPU", 1), chosen("gpu", 2), chosen("opencl", 1), chosen("opencl:0", 1)}),
      ElementsAre(3, 2, 3, 2, 0));
  found.list.resize(2);
  EXPECT_EQ(chosen("gpu", 5), 1);
  found.list.resize(1);
  EXPECT_EQ(chosen("opencl", 0), 0);
  EXPECT_REFUSED(chosen("gpu", 0), "no GPU, only opencl:0 (a CPU)");
  EXPECT_REFUSED(chosen("opencl:1", 0), "no such device");
  EXPECT_REFUSED(chosen("cuda", 0), "use cpu, gpu");
}

}  // namespace doline
