#include "run/study/findings.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/kind/policy.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/grid/digest.hpp"
#include "run/game/elo.hpp"

namespace doline {
namespace {

std::int64_t games_between(std::size_t champions, const Game& game) {
  const std::int64_t each =
      std::clamp<std::int64_t>((1 << 26) / (std::int64_t{game.cells()} * game.cells()), 100, 10'000);
  return 2 * divide_up(each, 2 * std::max<std::int64_t>(1, static_cast<std::int64_t>(champions) - 1));
}

/// Each match has a seed of its own. With one for all, its luck would favour the same arm on every seed.
RoundRobin meet(const std::vector<Player>& champions, const Findings& terms, Seed seed, const Context& context) {
  const Referee referee(terms.game, context);
  RoundRobin table{champions.size()};
  for (std::size_t a = 0; a < champions.size(); ++a) {
    for (std::size_t b = a + 1; b < champions.size(); ++b) {
      const Seed own = draw(seed, table.matches.size());
      table.matches.push_back({a, b, play_match(referee, champions[a], champions[b], terms.games, own, context)});
    }
  }
  return table;
}

std::vector<double> ratings_of(const ArmResult& arm) {
  std::vector<double> ratings;
  ratings.reserve(arm.runs.size());
  for (const RunResult& run : arm.runs) ratings.push_back(run.elo);
  return ratings;
}

TestedMean lead_of(const ArmResult& better, const ArmResult& worse) {
  std::vector<double> leads = ratings_of(better);
  for (std::size_t seed = 0; seed < leads.size(); ++seed) leads[seed] -= worse.runs[seed].elo;
  return test_mean(leads);
}

/// JSON has no NaN.
Value number_or_none(double number) { return std::isnan(number) ? Value() : Value(number); }

Record record_of(const RunResult& run) {
  return {{"seed", run.seed},
          {"elo", run.elo},
          {"vs_random", number_or_none(run.gauge.vs_random)},
          {"vs_greedy", number_or_none(run.gauge.vs_greedy)},
          {"generations", run.generations},
          {"matches", run.matches},
          {"digest", run.digest},
          {"folder", run.folder}};
}

/// A spreadsheet would take some starts for those of a formula.
Value as_cell(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && text->find_first_of("=+-@") == 0 ? Value('\'' + *text) : value;
}

}  // namespace

double ArmResult::mean_of(double Gauge::*score) const {
  double sum = 0;
  for (const RunResult& run : runs) sum += run.gauge.*score;
  return sum / static_cast<double>(runs.size());
}

void rate_arms(std::vector<ArmResult>& arms) {
  std::vector<double> seed_means(arms.front().runs.size());
  for (const ArmResult& arm : arms) {
    for (std::size_t seed = 0; seed < seed_means.size(); ++seed)
      seed_means[seed] += arm.runs[seed].elo / static_cast<double>(arms.size());
  }
  for (ArmResult& arm : arms) {
    std::vector<double> leads = ratings_of(arm);
    for (std::size_t seed = 0; seed < leads.size(); ++seed) leads[seed] -= seed_means[seed];
    arm.elo = test_mean(leads);
    arm.elo.mean = test_mean(ratings_of(arm)).mean;  // The same, but for the rounding of the ratings.
  }
}

Game common_game(Game first, const std::vector<Arm>& arms) {
  if (lookup(arms.front().settings, "opening") != Value()) first.opening = Game().opening;
  return resolved(first);
}

Findings judge(const StudyRequest& request, const std::vector<Arm>& arms, const Context& context) {
  Findings findings;
  std::vector<Player> champions;
  Digest digest;
  for (const Arm& arm : arms) {
    ArmResult& result = findings.arms.emplace_back(ArmResult{arm.settings});
    for (const EvolveRequest& run : arm.runs) {
      Evolution state;
      const Path folder = run.run.checkpoint;
      read_newest_checkpoint(folder, context, [&](const Hdf5Reader& file) { state = read_evolution(file); });
      if (champions.empty()) findings.game = common_game(state.options.game, arms);
      digest.add(champions.emplace_back(state.best_player()).policy().fingerprint);
      for (const char letter : state.digest()) digest.add(letter);
      result.runs.push_back({state.options.seed, folder.parent_path().filename() / folder.filename(), state.generation,
                             state.matches, state.digest(), state.gauge});
    }
  }
  findings.digest = digest.text();
  findings.games = request.games == usual_study_games ? games_between(champions.size(), findings.game) : request.games;
  if (champions.size() > 1) {
    const std::size_t seeds = request.seeds.size();
    for (const Rating& rating : elo_ratings(meet(champions, findings, request.seeds[0], context)))
      findings.arms[rating.player / seeds].runs[rating.player % seeds].elo = std::round(100 * rating.elo) / 100;
  }
  rate_arms(findings.arms);
  std::ranges::stable_sort(findings.arms, std::greater(), [](const ArmResult& arm) { return arm.elo.mean; });
  for (std::size_t better = 0; better < arms.size(); ++better) {
    for (std::size_t worse = better + 1; worse < arms.size(); ++worse)
      findings.differences.push_back({better, worse, lead_of(findings.arms[better], findings.arms[worse])});
  }
  return findings;
}

void write_findings(JsonWriter& json, const Findings& findings) {
  Game game = findings.game;
  json.values(store(settings_of(game))).values({{"games", findings.games}, {"digest", findings.digest}}).list("arms");
  for (const ArmResult& arm : findings.arms) {
    json.object().object("settings").values(arm.settings).end();
    json.values({{"elo", arm.elo.mean}, {"error", number_or_none(arm.elo.error)}}).list("runs");
    for (const RunResult& run : arm.runs) json.object().values(record_of(run)).end();
    json.end().end();
  }
  json.end().list("differences");
  for (const Difference& difference : findings.differences) {
    const auto& [better, worse, lead] = difference;
    json.object().values(
        {{"better", better}, {"worse", worse}, {"elo", lead.mean}, {"error", number_or_none(lead.error)}});
    json.values({{"p", number_or_none(lead.p)}, {"significant", difference.significant()}}).end();
  }
  json.end();
}

std::string findings_csv(const Findings& findings) {
  std::string text;
  const TextSink sink = [&](std::string_view line) { text += line; };
  for (const ArmResult& arm : findings.arms) {
    for (const RunResult& run : arm.runs) {
      Record row = record_of(run);
      row.insert(row.begin() + 2, {{"arm_elo", arm.elo.mean}, {"arm_error", arm.elo.error}});
      // A varied `generations` is the goal, which a run may not have reached.
      for (auto& [name, value] : row) {
        if (lookup(arm.settings, name) != Value()) name += "_done";
      }
      row.insert(row.begin(), arm.settings.begin(), arm.settings.end());
      std::vector<Value> names;
      std::vector<Value> cells;
      for (const auto& [name, value] : row) {
        names.emplace_back(name);
        cells.push_back(as_cell(value));
      }
      if (text.empty()) write_csv_line(sink, names);
      write_csv_line(sink, cells);
    }
  }
  return text;
}

}  // namespace doline
