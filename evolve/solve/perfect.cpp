#include "evolve/solve/perfect.hpp"

#include "evolve/solve/solver.hpp"
#include "evolve/table/oracle_code.hpp"

namespace doline {
namespace {

struct PerfectSetup : Setup {
  explicit PerfectSetup(const Ground& solved) : solver(solved) {
    code = &own;
    exact = true;
  }

  static void advise(void* oracle, const PositionCode& position) {
    *position.best = static_cast<Solver*>(oracle)->best_moves({*position.mine, *position.theirs, *position.empty});
  }

  Solver solver;
  OracleCode own{{.style = Style::oracle}, advise, &solver};
};

class PerfectMind : public Mind {
 public:
  [[nodiscard]] std::string text() const override { return "perfect"; }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const Ground& ground) const override {
    return std::make_unique<PerfectSetup>(ground);
  }
};

}  // namespace

std::shared_ptr<const Mind> perfect_mind() { return std::make_shared<PerfectMind>(); }

}  // namespace doline
