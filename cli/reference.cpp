#include "cli/completions.hpp"
#include "cli/manual.hpp"
#include "kernels/base/refuse.hpp"

namespace doline::cli {
namespace {

std::string reference_as(const std::string& format) {
  if (format == "markdown") return markdown_manual(all_pages());
  if (format == "man") return man_page(all_pages());
  if (format == "bash") return bash_completions(all_pages());
  if (format == "zsh") return zsh_completions(all_pages());
  if (format == "fish") return fish_completions(all_pages());
  refuse("{} is not a format of the reference; use markdown, man, bash, zsh or fish", in_quotes(format));
}

class ReferenceCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "reference",
            .summary = "Print all flags as Markdown, a man page, or completions for bash, zsh or fish",
            .operands = "markdown|man|bash|zsh|fish",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"man | man -l -", "bash > ~/.local/share/bash-completion/completions/doline"}};
  }

  int run(const Call& call, Console& console) override {
    const std::string text = reference_as(call.operands[0]);
    console.answer(text);
    console.report({{"text", text}});
    return 0;
  }
};

}  // namespace

std::unique_ptr<Command> reference_command() { return std::make_unique<ReferenceCommand>(); }

}  // namespace doline::cli
