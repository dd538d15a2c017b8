#include "run/across/inspect.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/command.hpp"

namespace doline::cli {
namespace {

class InspectCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"inspect", "Show what a file or run holds, how it was made, and whether it is intact",
            "PATH",    1,
            1,         {"cave.h5", "soup --json"}};
  }

  int run(const Call& call, Console& console) override {
    const Inspection inspection = inspect(call.operands[0], console.context());
    const Record facts = record_of(inspection);
    std::size_t width = 0;
    for (const auto& fact : facts) width = std::max(width, fact.first.size());
    for (const auto& [name, value] : facts) {
      const std::string text = fmt::format("{}", fmt::join(texts_of(value), "\n"));
      std::string_view line;
      std::string label = name;
      for (Lines lines(text); lines.next(line); label.clear()) {
        console.answer(printable(fmt::format("{:<{}}  {}", label, width, line)) + '\n');
      }
    }
    console.report(facts);
    return inspection.intact() ? 0 : 1;
  }
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace doline::cli
