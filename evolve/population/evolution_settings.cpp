#include "evolve/population/evolution_settings.hpp"

#include <algorithm>
#include <map>

#include "evolve/play/kinds.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

Setting players_setting(EvolutionOptions& options) {
  Setting setting =
      choice_setting(key::players, options.players, kind_names(), "The kind of player, which also picks the defaults");
  setting.set = [&](std::string_view text) {
    const auto players = static_cast<Kind>(parse_choice(text, kind_names()));
    if (players == options.players) return;
    Game game = std::move(options.game);  // Another preset may have set it.
    options = defaults_for(players);
    options.game = std::move(game);
  };
  return std::move(setting).preset().common();
}

/// Each applies only to the kinds that declare it.
Settings settings_of_kinds(EvolutionOptions& options) {
  Settings all;
  std::map<std::string, std::vector<const PlayerKind*>> owners;
  for (const PlayerKind* kind : player_kinds()) {
    for (const Setting& setting : kind->settings(options)) {
      if (!owners.contains(setting.name)) all.push_back(setting);
      owners[setting.name].push_back(kind);
    }
  }
  for (Setting& setting : all) {
    const std::vector<const PlayerKind*>& kinds = owners[setting.name];
    std::vector<std::string> plurals;
    plurals.reserve(kinds.size());
    for (const PlayerKind* kind : kinds) plurals.emplace_back(kind->plural);
    const auto applies = [&options, kinds] { return std::ranges::count(kinds, options.players, &PlayerKind::id) > 0; };
    setting = std::move(setting).only_if(
        applies, {key::players},
        fmt::format("is for {}; leave it out, or give `players={}`", listed(plurals, "and"), kinds.front()->name));
  }
  return all;
}

Target parse_target(std::string_view text) {
  if (lower(trim(text)) == "none") return {};
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 2) refuse("{} is not an opponent and a score, such as greedy:0.9", in_quotes(text));
  return {static_cast<Target::Opponent>(1 + parse_choice(parts[0], {"random", "greedy"})), parse_share(parts[1])};
}

Setting target_setting(Target& target) {
  return {"target",
          ValueType::text,
          "OPPONENT:SCORE",
          "Stop once the champion reaches this score against random or greedy, as greedy:0.9",
          [&](std::string_view text) { target = parse_target(text); },
          [&] {
            if (target.opponent == Target::Opponent::none) return Value();
            return Value(
                fmt::format("{}:{}", target.opponent == Target::Opponent::random ? "random" : "greedy", target.score));
          }};
}

Settings all_steerable(Settings settings) {
  for (Setting& setting : settings) setting = std::move(setting).steerable();
  return settings;
}

Settings length_settings(EvolutionOptions& o) {
  return {
      integer_setting("population", o.population, 2, 10'000'000,
                      "The number of players, on each island if there are several")
          .steerable()
          .common(),
      integer_setting(key::generations, o.generations, 0, max_generations,
                      "The total number of generations; with `max_games` or `time` alone, as many as fit")
          .may_change_on_resume()
          .common(),
      integer_setting(key::max_games, o.max_games, {"none", 0}, 1, std::int64_t{1} << 60,
                      "Stop before the total number of tournament and training games would exceed this")
          .may_change_on_resume(),
      integer_setting("patience", o.patience, {"none", 0}, 1, max_generations,
                      "Stop when this many generations have brought no better champion")
          .may_change_on_resume(),
      target_setting(o.target).may_change_on_resume(),
  };
}

Settings filter_settings(EvolutionOptions& o) {
  return {
      integer_setting("filter_trials", o.filter_trials, 0, 1000,
                      "Repeat each filter on this many partly filled boards"),
  };
}

Settings tournament_settings(EvolutionOptions& o) {
  const auto in_common = [&o](Setting setting) {
    return std::move(setting).only_if([&o] { return o.tournament == Tournament::common; },
                                      {key::tournament, key::players}, "needs `tournament=common`");
  };
  return {
      choice_setting(key::tournament, o.tournament, {"paired", "common"},
                     "Players are paired at random, or all meet the same opponents and openings")
          .formerly("paired"),
      in_common(integer_setting("race", o.race, 0, 10,
                                "Extra tournament stages, in each of which the better half plays twice as many games")),
      in_common(share_setting("spar_slip", o.spar_slip, "The mean `slip` of the opponent in `spar`", 0.9)),
      integer_setting("rounds", o.rounds, {"auto", usual_rounds}, 0, 10'000,
                      "Pairs of games for each player in a generation, before any `race`; for nets, auto is "
                      "`lessons` / 16")
          .formerly(std::int64_t{4}),
      choice_setting("reward", o.reward, {"margin", "win", "both"},
                     "What a game adds to a player's score: its lead in points, 1 for a win and -1 for a loss, or both")
          .formerly("margin"),
      choice_setting("scores", o.scores, {"inherit", "fresh"},
                     "Whether scores carry over between generations and pass to children, or start from 0"),
      share_setting("score_decay", o.score_decay, "The fraction of a score that is forgotten in each generation")
          .formerly(0.0),
      switch_setting("sharing", o.sharing,
                     "Use competitive fitness sharing: a win is worth more if few others beat that opponent"),
      share_setting("slip", o.slip,
                    "In each tournament game, replace this fraction of one player's moves with random moves", 0.9)
          .formerly(0.0),
      integer_setting("hall_games", o.hall_games, 0, 10'000,
                      "The games that each program plays against the hall of fame per generation; an even number"),
      integer_setting("hall_size", o.hall_size, 1, 256,
                      "The number of past best programs in each island's hall of fame"),
      integer_setting("hall_every", o.hall_every, 1, 1'000'000, "Generations between additions to the hall of fame"),
  };
}

Settings breeding_settings(EvolutionOptions& o) {
  return {
      share_setting("replace", o.replace,
                    "The fraction of the population that children of the best replace in each generation; at most 0.5",
                    0.5)
          .formerly(0.25),
      integer_setting("inherit_penalty", o.inherit_penalty, 0, 1'000'000'000,
                      "A child starts with its parent's score minus this"),
      share_setting("mutation_rate", o.mutation.rate, "The probability of each further mutation after a child's first",
                    0.99)
          .formerly(0.5),
      share_setting("crossover", o.crossover, "The fraction of children that also get a part of a second good parent"),
      integer_setting(
          "length_penalty", o.length_penalty, {"auto", usual_length_penalty}, 0, 1'000'000,
          "The cost of each instruction in selection, in hundredths of a point; auto is 30, or 0 under 49 cells"),
  };
}

Settings island_settings(EvolutionOptions& o) {
  return {
      integer_setting(key::islands, o.islands, 1, 4096,
                      "The number of separate populations, which exchange migrants in a ring"),
      integer_setting("migrate_every", o.migrate_every, 1, 1'000'000'000, "Generations between migrations").steerable(),
      integer_setting("migrants", o.migrants, 0, 1'000'000,
                      "The number of its best programs that each island copies to the next")
          .steerable(),
  };
}

Settings champion_settings(EvolutionOptions& o) {
  return {
      integer_setting(
          "gauge_every", o.gauge_every, {"auto", usual_gauges}, 1, 1'000'000'000,
          "Generations between gauges, which pick a champion and measure it against random and greedy; auto is 1, 2, "
          "3, 5, 10, 20 and so on")
          .formerly(std::int64_t{20}),
      integer_setting("gauge_games", o.gauge_games, {"auto", usual_gauges}, 0, 1'000'000,
                      "The games that a gauge plays against each opponent; auto grows with the run, up to 2000")
          .formerly(std::int64_t{200}),
      choice_setting("playoff", o.playoff, {"round-robin", "ancestors"},
                     "Whether the candidates for champion play one another, or play past leaders")
          .formerly("round-robin"),
  };
}

}  // namespace

Settings settings_of(EvolutionOptions& options) {
  return Settings{players_setting(options)} + settings_of(options.game) +
         in_group("Size and length of the run", length_settings(options)) +
         in_group(filter_group, filter_settings(options)) +
         in_group("The tournament", all_steerable(tournament_settings(options))) +
         in_group("Breeding", all_steerable(breeding_settings(options))) +
         in_group("Islands", island_settings(options)) +
         in_group("Choosing the champion", all_steerable(champion_settings(options))) + settings_of_kinds(options) +
         Settings{seed_setting(options.seed)};
}

Settings with_defaults_of_all_kinds(Settings settings) {
  std::vector<std::pair<std::string_view, Record>> defaults;
  for (const PlayerKind* kind : player_kinds()) {
    EvolutionOptions options = kind->defaults();
    Settings applying = settings_of(options);
    std::erase_if(applying, [](const Setting& setting) { return setting.unmet({}) != nullptr; });
    defaults.emplace_back(kind->plural, store(applying));
  }
  for (Setting& setting : settings) {
    if (setting.is_preset || setting.draw || setting.type == ValueType::toggle) continue;
    std::string first;
    std::string others;
    for (const auto& [players, values] : defaults) {
      const std::string own = to_text(lookup(values, setting.name));
      if (first.empty()) first = own;
      if (!own.empty() && own != first) others += fmt::format("; for {} {}", players, own);
    }
    if (!first.empty()) setting.default_text = first + others;
  }
  return settings;
}

}  // namespace doline
