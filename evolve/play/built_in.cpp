#include "evolve/play/built_in.hpp"

#include "evolve/solve/perfect.hpp"

namespace doline {
namespace {

/// Its kernel is all there is to it.
class BareMind : public Mind {
 public:
  BareMind(std::string_view name, Style style) : name_(name), code_{.style = style} {}
  [[nodiscard]] std::string text() const override { return name_; }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const Ground& /*ground*/) const override {
    auto setup = std::make_unique<Setup>();
    setup->code = &code_;
    return setup;
  }

  std::string name_;
  PlayerCode code_;
};

}  // namespace

std::shared_ptr<const Mind> built_in_mind(std::string_view name) {
  if (name == "random") return std::make_shared<BareMind>(name, Style::random);
  if (name == "greedy") return std::make_shared<BareMind>(name, Style::greedy);
  return name == "perfect" ? perfect_mind() : nullptr;
}

Player plain_greedy() { return Player::of(std::make_shared<BareMind>("greedy", Style::plain_greedy)); }

}  // namespace doline
