#include "evolve/options.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"

namespace doline {
namespace {

Setting players_setting(EvolutionOptions& options) {
  Setting setting =
      choice_setting("players", options.players, kind_names(), "The kind of player, which also picks the defaults");
  setting.set = [&](std::string_view text) {
    const auto players = static_cast<Kind>(parse_choice(text, kind_names()));
    if (players == options.players) return;
    Game game = std::move(options.game);  // Another preset may have set it.
    options = defaults_for(players);
    options.game = std::move(game);
  };
  setting.preset = true;
  return setting;
}

/// Runs of the kinds that do not learn neither show it nor store it.
Setting for_learners(const EvolutionOptions& options, Setting setting) {
  setting.get = [&options, get = setting.get] { return kind_of(options.players).learns ? get() : Value(); };
  return setting;
}

}  // namespace

int EvolutionOptions::children() const {
  // The small addition keeps 0.29 of 100 from being 28.
  return replace == 0 ? 0 : std::clamp(static_cast<int>(replace * population + 1e-6), 1, population / 2);
}

std::int64_t EvolutionOptions::games_per_generation() const {
  return islands * (std::int64_t{rounds} * (population / 2) * 2 +
                    std::int64_t{population} * (hall_games + spar_games + std::max(lessons, 0)));
}

std::int64_t EvolutionOptions::goal() const {
  return max_games == 0 ? generations : std::min(generations, max_games / games_per_generation());
}

EvolutionOptions defaults_for(Kind players) { return kind_of(players).defaults(); }

Settings settings_of(EvolutionOptions& o) {
  Settings settings =
      Settings{players_setting(o)} + settings_of(o.game) + settings_of(o.rules) +
      Settings{
          integer_setting("population", o.population, 2, 10'000'000, "Programs on each island"),
          integer_setting("generations", o.generations, 0, max_generations,
                          "Generations to run; with `max_games` alone, as many as fit"),
          integer_setting("max_games", o.max_games, {"none", 0}, 1, std::int64_t{1} << 60,
                          "Stop before the generations' games would exceed this"),
          integer_setting("min_fill", o.min_fill, {"half", 0}, 1, 4096,
                          "Filter 3: cells that a classic program must fill when alone"),
          integer_setting("tries", o.tries, 0, 10'000'000, "Filter 3: mutants to try before giving a program up"),
          integer_setting("filter_trials", o.filter_trials, 0, 1000,
                          "Part-filled boards on which each filter is repeated"),
          integer_setting("rounds", o.rounds, {"auto", usual_rounds}, 0, 10'000,
                          "Times a generation that players are paired at random for two games; for nets, auto is "
                          "`lessons` / 16"),
          choice_setting("reward", o.reward, {"margin", "win"},
                         "A game adds the lead in points to a score, or 1 for a win and -1 for a loss"),
          choice_setting("scores", o.scores, {"inherit", "fresh"},
                         "Scores carry on and pass to children, or start each generation at 0"),
          share_setting("score_decay", o.score_decay,
                        "The share of an inherited score that is forgotten each generation"),
          switch_setting("sharing", o.sharing,
                         "Competitive fitness sharing: the fewer who beat an opponent, the more each gains"),
          integer_setting("hall_games", o.hall_games, 0, 10'000,
                          "Games a generation for each program against the hall of fame; even"),
          integer_setting("hall_size", o.hall_size, 1, 256, "Past best programs in an island's hall of fame"),
          integer_setting("hall_every", o.hall_every, 1, 1'000'000, "Generations between admissions to the hall"),
          share_setting("replace", o.replace,
                        "The share of best programs whose children overwrite the worst; at most half", 0.5),
          integer_setting("inherit_penalty", o.inherit_penalty, 0, 1'000'000'000,
                          "A child starts with its parent's score minus this"),
          share_setting("mutation_rate", o.mutation.rate,
                        "A child gets one edit, and after each this chance of another", 0.99),
          integer_setting("max_length", o.mutation.max_length, 3, max_program_length,
                          "Instructions in the longest program"),
          share_setting("crossover", o.crossover, "The share of children that also get a slice of another of the best"),
          integer_setting("screen", o.screen, 0, 1000,
                          "Mutants of a rater to try for one whose moves differ from its parent's, but not mostly"),
          integer_setting(
              "length_penalty", o.length_penalty, {"auto", usual_length_penalty}, 0, 1'000'000,
              "Hundredths of a point that an instruction costs in selection; auto is 30, or 0 under 49 cells"),
          integer_setting("islands", o.islands, 1, 4096, "Populations that evolve apart, in a ring"),
          integer_setting("migrate_every", o.migrate_every, 1, 1'000'000'000, "Generations between migrations"),
          integer_setting("migrants", o.migrants, 0, 1'000'000, "Best programs that each island copies to the next"),
          added_later(
              integer_setting("gauge_every", o.gauge_every, {"auto", usual_gauges}, 1, 1'000'000'000,
                              "Generations between play-offs whose winner is gauged against random and greedy; auto "
                              "is 1, 2, 3, 5, 10, 20 and so on"),
              std::int64_t{20}),
          added_later(integer_setting("gauge_games", o.gauge_games, {"auto", usual_gauges}, 0, 1'000'000,
                                      "Games against each in a gauge; auto grows with the run, up to 2000"),
                      std::int64_t{200}),
          seed_setting(o.seed),
          for_learners(o, integer_setting("lessons", o.lessons, {"auto", usual_lessons}, 0, 1'000'000'000,
                                          "Games a generation that each net plays with itself and learns from; auto "
                                          "is 2048, or fewer beyond 64 cells")),
          for_learners(
              o, integer_setting("net_width", o.net_width, 32, 256, "Units of a founder's layer, in multiples of 32")),
          for_learners(o, integer_setting("max_weights", o.max_weights, 0, 100'000'000,
                                          "Weights up to which mutations may let a net grow")),
          added_later(
              share_setting(
                  "slip", o.slip,
                  "In each game among the population, the share of one side's moves that land on a random cell instead",
                  0.9),
              0.0),
          added_later(choice_setting("playoff", o.playoff, {"round-robin", "ancestors"},
                                     "The champion is the best against the other entrants, or against past leaders"),
                      "round-robin"),
          integer_setting("patience", o.patience, {"none", 0}, 1, max_generations,
                          "Stop when this many generations have brought no better champion"),
      };
  // A run that is resumed by its first command keeps what were the defaults then.
  const Record former{{"sight", "taken"},   {"rounds", std::int64_t{4}}, {"reward", "margin"},
                      {"score_decay", 0.0}, {"replace", 0.25},           {"mutation_rate", 0.5}};
  for (Setting& setting : settings) {
    if (const Value value = lookup(former, setting.name); value != Value()) setting.formerly = value;
  }
  return settings;
}

EvolutionOptions resolved(EvolutionOptions options) {
  check_ranges(settings_of(options));
  options.game = resolved(options.game);
  const PlayerKind& kind = kind_of(options.players);
  kind.resolve(options);
  const int open = common_board(options.game).count(Mark::empty);
  if (options.length_penalty == usual_length_penalty) options.length_penalty = options.game.cells() < 49 ? 0 : 30;
  if (options.min_fill == 0) options.min_fill = (open + 1) / 2;
  if (options.min_fill > open)
    refuse("`min_fill={}` is more than the board's {}", options.min_fill, counted(open, "open cell"));
  if (options.screen > 0 && !kind.screens) {
    const PlayerKind& suited = **std::ranges::find_if(player_kinds(), &PlayerKind::screens);
    refuse("`screen` is for {}; add `players={}`", suited.plural, suited.name);
  }
  if (options.hall_games % 2 != 0) refuse("`hall_games={}` is odd, and games come in pairs", options.hall_games);
  if (options.spar_games % 2 != 0 || options.spar_games < 0)
    refuse("`spar`: {} games is odd, and games come in pairs", options.spar_games);
  if (options.games_per_generation() == 0) refuse("`rounds=0` leaves no games to play; add `spar` or `hall_games`");
  if (options.max_games > 0 && options.max_games < options.games_per_generation()) {
    refuse("`max_games={}` is less than one generation's {}", options.max_games, options.games_per_generation());
  }
  const double players = static_cast<double>(options.islands) * options.population;
  require_memory(
      players * (kind.bytes_each(options) + 10.0 * (options.rounds + options.hall_games + options.spar_games)),
      "this evolution", marked("use a smaller `population`, or fewer `rounds`"));
  return options;
}

}  // namespace doline
