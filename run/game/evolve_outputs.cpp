#include "run/game/evolve_outputs.hpp"

#include "evolve/play/kinds.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"

namespace doline {

EvolveOutputs::EvolveOutputs(std::vector<std::string> paths, bool has_folder) : paths_(std::move(paths)) {
  if (!has_folder) tables_.emplace(paths_);
}

void EvolveOutputs::add(Row history) {
  if (tables_) tables_->add(history);
}

void EvolveOutputs::write(const Evolution& state, const Record& sources, Journal& journal) {
  for (const std::string& path : paths_) {
    if (extension_of(path) == ".txt") write_file(path, to_string(state.best_player()));
    if (extension_of(path) != ".h5") continue;
    kind_of(state.options.players).has_text ? write_evolution(path, state, sources, {})
                                            : write_net(path, state.best_player(), evolution_facts(state, sources));
  }
  if (!tables_ && !tables_.emplace(paths_).empty()) journal.replay([&](Row row) { tables_->add(row); });
  tables_->publish(state.gauge);
}

}  // namespace doline
