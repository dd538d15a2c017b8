#include "evolve/solve/perfect.hpp"

#include "evolve/solve/solver.hpp"
#include "evolve/table/oracle_code.hpp"

namespace doline {
namespace {

struct PerfectSetup : Setup {
  explicit PerfectSetup(const GameGeometry& solved) : solver(solved) {
    code = &own;
    exact = true;
  }

  static void advise(void* oracle, const PositionCode& position) {
    *position.best = static_cast<Solver*>(oracle)->best_moves({*position.mine, *position.theirs, *position.empty});
  }

  Solver solver;
  OracleCode own{{.style = Style::oracle}, advise, &solver};
};

class PerfectPolicy : public Policy {
 public:
  [[nodiscard]] std::string text() const override { return "perfect"; }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& geometry) const override {
    return std::make_unique<PerfectSetup>(geometry);
  }
};

}  // namespace

std::shared_ptr<const Policy> perfect_policy() { return std::make_shared<PerfectPolicy>(); }

}  // namespace doline
