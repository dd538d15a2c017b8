#include "run/across/resume.hpp"

#include <array>

#include "cli/command.hpp"

namespace doline::cli {
namespace {

class ResumeCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "resume",
            .summary = "Continue a saved run, or change or fork an evolution",
            .operands = "DIR",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"run", "run --generations 5000 -o champion.txt", "run --mutation-rate 0.7",
                         "run/checkpoint-0000000000000400.h5 --checkpoint fork --spar greedy",
                         "soup --steps 2e6 --time 8h -o soup.png"},
            .takes_device = true};
  }

  Settings settings() override { return request_.settings(); }

  int run(const Call& call, Console& console) override {
    const RunKind kind = kind_of_run(call.operands[0]);
    const auto command =
        std::array{cave_command, sweep_command, evolve_command, study_command}.at(static_cast<std::size_t>(kind))();
    if (!command->usage().takes_device) require_cpu(console.context().device, call.operands[0]);
    return command->run({{}, call.given, request_.restore_run(call.operands[0], command->settings())}, console);
  }

 private:
  ResumeRequest request_;
};

}  // namespace

std::unique_ptr<Command> resume_command() { return std::make_unique<ResumeCommand>(); }

}  // namespace doline::cli
