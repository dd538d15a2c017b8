#include "python/game_jobs.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/table/game_heading.hpp"
#include "io/game/arena_file.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/match_json.hpp"
#include "python/crossing.hpp"
#include "python/session.hpp"
#include "run/across/status.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/ladder_run.hpp"
#include "run/game/match_run.hpp"
#include "run/game/run_page.hpp"
#include "run/game/solve_run.hpp"
#include "run/study/study_run.hpp"

namespace doline::python {
namespace {

/// A program's text or a net's genome, with the moves that it looks ahead and its `game_heading`; or a function from
/// the width and a byte for each cell to a column and a row.
using HeldPlayers = std::map<std::string, nb::object>;

/// Python holds the genome of a player whose kind has no text.
Player net_from(const nb::bytes& bytes) {
  const PlayerKind& kind = **std::ranges::find(player_kinds(), false, &PlayerKind::has_text);
  Genome genome(bytes.size() / sizeof(Genome::value_type));
  std::memcpy(genome.data(), bytes.c_str(), std::span(genome).size_bytes());
  return kind.unpack(genome, kind.defaults());
}

Game game_from(const std::string& heading) {
  Record words;
  for (const std::string_view word : split(heading, ' ')) {
    if (const auto parts = split(word, '='); parts.size() == 2) assign(words, parts[0], std::string(parts[1]));
  }
  Game game;
  set_from(heading_settings(game), words);
  return game;
}

/// The held objects must outlive the players.
std::map<std::string, Player> players_from(const HeldPlayers& held, Session& session) {
  std::map<std::string, Player> players;
  for (const auto& [name, object] : held) {
    if (nb::isinstance<nb::tuple>(object)) {
      const Player player = nb::isinstance<nb::str>(object[0])
                                ? parse_player(nb::cast<std::string>(object[0]))
                                : net_from(nb::cast<nb::bytes>(object[0])).looking_ahead(nb::cast<int>(object[1]));
      players[name] = player.with_game(game_from(nb::cast<std::string>(object[2])));
    } else {
      players[name] = outside_player(name, [&session, choose = nb::handle(object)](const Board& board, int /*line*/) {
        return session.ask<Point>([&] {
          const nb::object cell = choose(board.size.width, nb::bytes(board.marks.data(), board.marks.size()));
          return Point{nb::cast<std::int64_t>(cell[0]), nb::cast<std::int64_t>(cell[1])};
        });
      });
    }
  }
  return players;
}

/// A program's text, which names the game. For a net: a line about it and one with the game, and its genome.
nb::tuple tuple_of(const Player& player, const Game& game) {
  if (player.is_program()) {
    Program program = player.program();
    program.game = game;
    return nb::make_tuple(to_string(program), bytes_of(""));
  }
  const Genome genome = kind_of(player.policy().kind().value()).pack(player.policy());
  return nb::make_tuple(to_string(player) + game_heading(game),
                        nb::bytes(genome.data(), std::span(genome).size_bytes()));
}

nb::list population_of(const Evolution& state) {
  nb::list members;
  for (const Island& island : state.islands) {
    for (const Individual& one : island.members) {
      members.append(
          nb::make_tuple(tuple_of(kind_of(state.options.players).archived(one.player.policy()), state.options.game),
                         &island - state.islands.data(), one.score, one.id, one.parent, one.founder, one.born));
    }
  }
  return members;
}

/// With the digest of its state.
nb::tuple stored_population(const std::string& folder) {
  Evolution state;
  Session({}, {}).run([&](const Context& context) {
    read_newest_checkpoint(folder, context, [&](const Hdf5Reader& file) { state = read_evolution(file); });
  });
  return nb::make_tuple(state.digest(), population_of(state));
}

Fitness fitness_from(nb::handle function, Session& session) {
  return [function, &session](std::span<const Individual> members, const Game& game) {
    return session.ask<std::vector<double>>([&] {
      nb::list players;
      nb::list scores;
      for (const Individual& member : members) {
        players.append(tuple_of(member.player, game));
        scores.append(member.score);
      }
      return nb::cast<std::vector<double>>(function(players, scores));
    });
  };
}

/// The facts, the history unless that is in a folder, the champion, a byte for each cell of a fixed arena, the
/// population, and the families' shares.
nb::tuple evolve_players(const Keywords& keywords, const std::optional<Packed>& arena, const HeldPlayers& held,
                         const nb::object& each_generation, const nb::object& fitness, const std::string& resumed) {
  EvolveRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  request.run.resumption = session.resumption();
  session.keep_state(request.run, "evolve");
  request.held = players_from(held, session);
  if (!fitness.is_none()) request.fitness = fitness_from(fitness, session);
  if (arena) {
    request.arena = array_name;
    request.options.game.arena = unpack(*arena);
  }
  request.watched = !each_generation.is_none();
  bool ends = false;
  request.ends_now = [&] { return ends; };
  std::string history;
  Evolution state;
  session.run([&](const Context& context) {
    state = run_evolution(request, context, [&](const GenerationRecord& record) {
      std::string row;
      append(row, history_row(record));
      if (request.run.checkpoint.empty()) history += row;
      if (request.watched) session.call_back([&] { ends = nb::cast<bool>(each_generation(bytes_of(row))); });
    });
  });
  std::string rock;
  for (const Mark mark :
       state.options.game.arena.empty() ? std::vector<Mark>() : state.options.game.empty_board().marks)
    rock += mark == Mark::rock ? '\1' : '\0';
  return nb::make_tuple(to_json(evolution_facts(state, store(sources_of(request)))), bytes_of(history),
                        tuple_of(state.best_player(), state.options.game), bytes_of(rock), population_of(state),
                        nb::bytes(state.families.data(), std::span(state.families).size_bytes()));
}

/// Returns the study's folder, and the charts that are to be drawn.
std::tuple<std::string, std::vector<std::string>> study_settings(const Keywords& keywords, const std::string& resumed) {
  StudyRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  std::vector<std::string> charts;
  session.run([&](const Context& context) { charts = run_study(request, context).charts; });
  return {request.run.checkpoint, charts};
}

std::optional<std::string> ladder_of(const std::string& folder, std::int64_t games) {
  std::optional<std::string> ladder;
  Session({}, {}).run([&](const Context& context) { ladder = rate_ladder(folder, games, context); });
  return ladder;
}

std::vector<std::tuple<std::string, std::string>> history_columns() {
  std::vector<std::tuple<std::string, std::string>> columns;
  for (const Column& column : history_layout().columns)
    columns.emplace_back(column.name, column.kind == Element::Kind::real ? "f8" : "i8");
  return columns;
}

std::string play_players(const std::string& first, const std::string& second, const Keywords& keywords,
                         const std::optional<Packed>& arena, const HeldPlayers& held) {
  MatchRequest request;
  Session session(settings_of(request), keywords);
  request.held = players_from(held, session);
  request.players = {first, second};
  request.given = session.given();
  if (arena) request.setup.use_arena(unpack(*arena));
  std::string text;
  const auto play = [&](const Context& context) {
    const MatchOutcome outcome = run_match(request, context);
    std::string whole;
    JsonWriter json(into(whole));
    write_result(json.object().value("seed", request.seed), outcome.table.between(0, 1));
    if (request.sprt) write_sprt(json, *request.sprt, outcome.table.between(0, 1));
    write_skills(json, outcome.skills(context));
    const auto write = [&](const GameRecord& game) { write_record(json, game); };
    json.list("records");
    if (request.moves) outcome.replay(outcome.games_wanted, write, context);
    json.end().end();
    text = std::move(whole);
    if (outcome.failure) std::rethrow_exception(outcome.failure);
  };
  try {
    // Called through Python, so that the library's errors have become Python's by the time they are caught.
    nb::cpp_function([&] { session.run(play); })();
  } catch (const nb::python_error& error) {
    nb::module_::import_("doline._match").attr("add_completed_games")(error.value(), text);
    throw;
  }
  return text;
}

std::string solve_board(const Keywords& keywords) {
  SolveRequest request;
  Session session(settings_of(request), keywords);
  request.given = session.given();
  std::string text;
  session.run([&](const Context& context) {
    JsonWriter json(into(text));
    write_solution(json.object(), run_solve(request, context));
    json.end();
  });
  return text;
}

std::string status_json(const std::string& folder) {
  std::string text;
  Session({}, {}).run([&](const Context& /*context*/) {
    JsonWriter json(into(text));
    write_status(json.object(), status_of(folder));
    json.end();
  });
  return text;
}

void write_run_page(const std::string& folder, const std::string& path, std::int64_t games) {
  Session({}, {}).run([&](const Context& context) {
    require_extension(path, {".html"});
    write_file(path, run_page(folder, games, context));
  });
}

}  // namespace

void define_game_jobs(nb::module_& module) {
  const nb::arg keywords("keywords");
  module.def("evolve", evolve_players, keywords, nb::arg("arena").none(), nb::arg("held"),
             nb::arg("each_generation").none(), nb::arg("fitness").none(), nb::arg("resumed"));
  module.def("population", stored_population);
  module.def("study", study_settings);
  module.def("ladder", ladder_of);
  module.def("solve", solve_board);
  module.def("status", status_json);
  module.def("write_run_page", write_run_page);
  module.def("history_columns", history_columns);
  module.def("match", play_players, nb::arg("a"), nb::arg("b"), keywords, nb::arg("arena").none(), nb::arg("held"));
}

}  // namespace doline::python
