#include "run/across/inspect.hpp"

#include <fmt/format.h>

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
    const Record facts = inspect(call.operands[0], console.context());
    std::size_t width = 0;
    for (const auto& fact : facts) width = std::max(width, fact.first.size());
    for (const auto& [name, value] : facts) {
      const auto* items = std::get_if<std::vector<std::string>>(&value);
      const std::string text = items != nullptr ? join(*items, "\n") : to_text(value);
      std::string_view line;
      std::string label = name;
      for (Lines lines(text); lines.next(line); label.clear()) {
        console.answer(printable(fmt::format("{:<{}}  {}", label, width, line)) + '\n');
      }
    }
    console.report(facts);
    return lookup(facts, "intact") == Value(true) ? 0 : 1;
  }
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace doline::cli
