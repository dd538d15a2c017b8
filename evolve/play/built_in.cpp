#include "evolve/play/built_in.hpp"

#include "evolve/solve/perfect.hpp"

namespace doline {
namespace {

/// Its kernel is all there is to it.
class BarePolicy : public Policy {
 public:
  BarePolicy(std::string_view name, Style style) : name_(name), code_{.style = style} {}
  [[nodiscard]] std::string text() const override { return name_; }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& /*geometry*/) const override {
    auto setup = std::make_unique<Setup>();
    setup->code = &code_;
    return setup;
  }

  std::string name_;
  PlayerCode code_;
};

}  // namespace

std::shared_ptr<const Policy> built_in_policy(std::string_view name) {
  if (name == "random") return std::make_shared<BarePolicy>(name, Style::random);
  if (name == "greedy") return std::make_shared<BarePolicy>(name, Style::greedy);
  return name == "perfect" ? perfect_policy() : nullptr;
}

Player plain_greedy() { return Player(std::make_shared<BarePolicy>("greedy", Style::plain_greedy)); }

}  // namespace doline
