#include "run/game/run_page.hpp"

#include <cmath>

#include "evolve/play/kinds.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/ladder_run.hpp"
#include "run/game/match_page.hpp"

namespace doline {
namespace {

/// Each column as pairs of a generation and a value: its means over at most 500 spans of the run.
void write_curves(JsonWriter& json, JournalReader history, const Evolution& state) {
  struct Mean {
    double generations = 0;
    double values = 0;
    double count = 0;
  };
  constexpr std::int64_t most_spans = 500;
  const std::vector<Column> columns = history_layout().columns;
  std::vector spans(columns.size(), std::vector<Mean>(most_spans));
  std::int64_t done = 0;
  history.read(state.generation, [&](Row row) {
    const auto span = static_cast<std::size_t>(done++ * most_spans / state.generation);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      double value = columns[i].kind == Element::Kind::real ? std::bit_cast<double>(row[i])
                                                            : static_cast<double>(static_cast<std::int64_t>(row[i]));
      // The last gauge is kept with the champion.
      if (done == state.generation && columns[i].name == "vs_random") value = state.gauge.vs_random;
      if (done == state.generation && columns[i].name == "vs_greedy") value = state.gauge.vs_greedy;
      if (std::isnan(value)) continue;
      Mean& mean = spans[i][span];
      mean = {mean.generations + static_cast<double>(done), mean.values + value, mean.count + 1};
    }
  });
  json.object("curves");
  for (std::size_t i = 0; i < columns.size(); ++i) {
    json.list(columns[i].name);
    for (const auto& [generations, values, count] : spans[i]) {
      if (count > 0) json.numbers({}, std::array{generations / count, values / count});
    }
    json.end();
  }
  json.end();
}

MatchOutcome champion_against_greedy(const Evolution& state, const Context& context) {
  auto referee = std::make_unique<const Referee>(state.options.game, context);
  const std::vector players{state.best_player(), as_met_in(state, Player::built_in("greedy", referee->game()).value())};
  RoundRobin table = play_round_robin(*referee, players, games_on_page(referee->game()), state.options.seed,
                                      context.only_cancelling());
  return {std::move(referee), players, state.options.seed, std::move(table)};
}

}  // namespace

std::string run_page(const Path& folder, std::int64_t ladder_games, const Context& context) {
  if (!std::filesystem::is_directory(folder) || read_stored_run(folder).format != evolution_format.name)
    refuse("{}: plot makes a page only of an evolution's folder; a sweep writes its own with -o FILE.html",
           folder.string());
  Evolution state;
  Record identity;
  read_newest_checkpoint(folder, context, [&](const Hdf5Reader& file) {
    state = read_evolution(file);
    identity = identity_of(file);
  });
  if (state.generation == 0) refuse("{}: has saved no generation yet; wait for its next checkpoint", folder.string());
  const PlayerKind& kind = kind_of(state.options.players);

  Page page("run", "match");
  JsonWriter& json = page.data();
  json.object("run").values(
      {{"title", std::filesystem::canonical(folder).filename().string()},
       {"about", fmt::format("{} on {}, seed {}: {} and {}{}", kind.plural, to_string(state.options.game),
                             state.options.seed, counted(state.generation, "generation"),
                             counted(state.matches, "game"), state.finished() ? "" : " so far")},
       {"generations", state.generation},
       {"has_instructions", kind.has_text}});
  write_curves(json, JournalReader(folder, history_layout(), identity), state);
  if (const auto ladder = ladder_games > 0 ? rate_ladder(folder, ladder_games, context) : std::nullopt)
    json.encoded("ladder", *ladder);
  json.list("families");
  for (const auto& [generation, founder, share] : state.families)
    json.numbers({}, std::array{static_cast<double>(generation), static_cast<double>(founder), share});
  json.end().list("changes");
  for (const Change& change : state.changes) json.object().values(record_of(change)).end();
  json.end().end();
  add_match(page, champion_against_greedy(state, context), {"the champion", "greedy"}, context);
  return page.text();
}

}  // namespace doline
