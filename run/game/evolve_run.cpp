#include "run/game/evolve_run.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "evolve/play/kinds.hpp"
#include "evolve/population/playoff.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/base/stored_paths.hpp"
#include "run/game/evolve_orders.hpp"
#include "run/game/evolve_outputs.hpp"
#include "run/game/evolve_resume.hpp"
#include "run/game/game_setup.hpp"
#include "run/game/gauge_log.hpp"

namespace doline {
namespace {

constexpr int usual_spar_games = 16;

Setting spar_setting(EvolveRequest& request) {
  return {key::spar,
          ValueType::text,
          "OPPONENT[:GAMES]",
          fmt::format("Add games against a fixed opponent, or none, to every score: {} a generation, unless GAMES says",
                      usual_spar_games),
          [&](std::string_view text) {
            const auto colon = text.rfind(':');
            const bool counted =
                colon != std::string_view::npos && text.find_first_of("/.", colon) == std::string_view::npos;
            request.options.spar_games =
                counted ? static_cast<int>(parse_integer(text.substr(colon + 1), 1, 10'000)) : usual_spar_games;
            request.spar = counted ? text.substr(0, colon) : text;
            if (request.spar.empty()) refuse("name an opponent, as in random:16");
            if (text != "none") return;
            request.spar.clear();
            request.options.spar_games = 0;
          },
          [&] {
            return request.spar.empty() ? Value()
                                        : Value(fmt::format("{}:{}", request.spar, request.options.spar_games));
          }};
}

class EvolveJob : public Job {
 public:
  using Take = std::function<void(const GenerationRecord&)>;

  EvolveJob(Evolution& state, const Context& context, const Communicator& communicator, const EvolveRequest& request,
            Record sources, Journal& journal, GaugeLog& log, Take take)
      : state_(state),
        communicator_(communicator),
        evolver_(state, context, communicator, request.fitness),
        watched_(request.watched),
        sources_(std::move(sources)),
        journal_(journal),
        log_(log),
        take_(std::move(take)) {}

  [[nodiscard]] Progress progress() const override {
    const std::int64_t places = std::int64_t{state_.options.islands} * state_.options.population;
    if (state_.vacancies() > 0) return {places - state_.vacancies(), places, "filtered program"};
    const std::int64_t goal = state_.goal();
    return {state_.generation, goal == max_generations ? 0 : goal, "generation", 0, to_string(state_.latest_gauge)};
  }
  [[nodiscard]] std::int64_t position() const override { return state_.generation; }
  [[nodiscard]] bool finished() const override { return state_.finished(); }

  void advance(std::int64_t limit, const Context& context) override {
    const std::int64_t generations = watched_ ? 1 : std::min(limit - state_.generation, evolver_.good_epoch_length());
    order_advance(communicator_, generations);
    // Ranks can stop only between epochs, where all of them do.
    const auto records = evolver_.advance(communicator_.size == 1 ? context : context.silent(), generations);
    const Uninterrupted whole;
    std::ranges::for_each(records, take_);
    log_.note(state_);
  }

  void prepare_to_save() override {
    order_gather(communicator_);
    evolver_.gather();
  }

  void save(const Path& path, const Record& run) override {
    journal_.flush();
    write_evolution(path, state_, sources_, run);
  }

 private:
  Evolution& state_;
  const Communicator& communicator_;
  Evolver evolver_;
  bool watched_;
  Record sources_;
  Journal& journal_;
  GaugeLog& log_;
  Take take_;
};

/// That of the first founder which has one, or else the sparring partner's.
std::optional<Game> game_brought(const std::vector<Player>& founders, const std::optional<Player>& partner) {
  for (const Player& founder : founders) {
    if (std::optional<Game> game = founder.game()) return game;
  }
  return partner ? partner->game() : std::nullopt;
}

bool has_text(const EvolveRequest& request) { return kind_of(request.options.players).has_text; }

void check_outputs(const EvolveRequest& request) {
  for (const std::string& output : request.outputs) {
    if (!has_text(request) && (output == "-" || extension_of(output) == ".txt"))
      refuse("`output`: a net cannot be written as text; write the champion to a file that ends in .h5");
    if (output != "-") require_extension(output, {".txt", ".csv", ".h5"});
  }
  require_spared(request.outputs, inputs_of(request));
}

void warn_of_gauges(const EvolutionOptions& options, const Context& context) {
  if (options.gauge_every == usual_gauges || options.gauge_games == 0) return;
  const std::int64_t games = playoff_games(options, options.goal());
  const std::int64_t between = options.gauge_every * options.games_per_generation();
  if (games < 100'000 || 4 * games < between) return;
  context.warn(
      phrase("each gauge plays up to {} games, but `gauge_every={}` leaves only {} games of evolution between gauges",
             games, options.gauge_every, between));
}

}  // namespace

Settings sources_of(EvolveRequest& request) {
  return in_group("Other players", {arena_setting(request.arena), spar_setting(request).steerable(),
                                    list_setting("start_from", ValueType::path, "FILE...", request.start_from,
                                                 "Put these players, or runs' champions, into the first population")});
}

Settings settings_of(EvolveRequest& request) {
  return settings_of(request.options) + sources_of(request) +
         Settings{output_setting(request.outputs,
                                 "Write the champion (.txt, or - to print it), the history (.csv) or the whole state "
                                 "(.h5). For nets, .h5 is the champion. May repeat")} +
         in_group("Watching the run",
                  {path_setting(key::log, "FILE.jsonl", request.log, "Append a line of JSON for each gauge")
                       .may_change_on_resume()}) +
         settings_of(request.run, "generations") +
         in_group(checkpoint_group,
                  {switch_setting(key::keep_older, request.run.keep_older,
                                  "Also keep older checkpoints, at doubling distances, to fork the run from")
                       .by_default("on, unless a new run is given `keep`")
                       .may_change_on_resume()});
}

std::vector<NamedInput> inputs_of(const EvolveRequest& request) {
  // A run that starts from a player carries that player on, so its champion may take the file's place.
  const bool carried_on = std::ranges::count(request.start_from, request.spar) > 0;
  return {input_of(key::arena, request.arena), input_of(key::spar, carried_on ? "" : request.spar)};
}

std::array<Entry, 12> history_row(const GenerationRecord& record) {
  return {to_entry(record.generation),       to_entry(record.matches),           to_entry(record.draw_share),
          to_entry(record.pass_share),       to_entry(record.distinct_programs), to_entry(record.lineages),
          to_entry(record.mean_length),      to_entry(record.max_length),        to_entry(record.best_score),
          to_entry(record.games_per_second), to_entry(record.vs_random),         to_entry(record.vs_greedy)};
}

JournalLayout history_layout() {
  using enum Element::Kind;
  return {{"doline.history", 1},
          "history",
          {{"generation"},
           {"matches"},
           {"draw_share", real},
           {"pass_share", real},
           {"distinct_programs"},
           {"lineages"},
           {"mean_length", real},
           {"max_length"},
           {"best_score"},
           {"games_per_second", real},
           {"vs_random", real},
           {"vs_greedy", real}}};
}

Evolution begin_evolution(EvolveRequest& request, const Context& context) {
  EvolutionOptions& options = request.options;
  std::vector<Player> given;
  for (const std::string& name : request.start_from)
    given.push_back(request.held.contains(name) ? request.held[name] : load_bred_player(name, context));
  std::optional<Player> partner;
  if (!request.spar.empty())
    partner =
        request.held.contains(request.spar) ? request.held[request.spar] : load_unless_built_in(request.spar, context);
  if (const std::optional<Game> game = game_brought(given, partner); game && request.scheme > 1)
    follow_game(options.game, request.arena, *game, request.given);
  set_arena(options.game, request.arena, request.given, context);
  options = resolved(options);
  if (!given.empty()) kind_of(options.players).follow_founder(given.front().policy(), options, request.given);
  if (partner) {
    check_fit(request.spar, *partner, options.game, context);
  } else if (!request.spar.empty()) {
    partner = load_player(request.spar, options.game, context);
  }
  Evolution state = start_evolution(options);
  state.scheme = request.scheme;
  if (partner) state.sparring = as_met_in(state, *partner);
  state.own_fitness = static_cast<bool>(request.fitness);
  add_given(state, given);
  return state;
}

Evolution run_evolution(EvolveRequest request, const Context& context,
                        const std::function<void(const GenerationRecord&)>& each_generation,
                        const Communicator& communicator) {
  settle_limits(request);
  if (request.given.contains(key::keep) && !request.given.contains(key::keep_older) && !request.run.resumption.steers)
    request.run.keep_older = false;
  check_outputs(request);
  std::erase(request.outputs, "-");
  Runner runner(request.run, request.given, context);
  for (const std::string& output : request.outputs) require_writable(output);
  GaugeLog log(request.log, runner.resuming(), context);
  const bool is_new = !runner.resuming() && !runner.forking();
  Evolution state = is_new ? begin_evolution(request, context) : resume_evolution(request, runner, context);
  const Record sources = store(sources_of(request));

  EvolveOutputs outputs(request.outputs, runner.folder().has_value());
  Journal journal(runner, history_layout(), runner.forking() ? 0 : state.generation,
                  runner.signed_by_run(store(settings_of(request.options) + sources_of(request))));
  if (runner.forking()) replay_history_to(request.run.resumption.fork_from, [&](Row row) { journal.append(row); });
  if (state.options.islands < communicator.size) {
    context.warn(phrase("{} cannot keep {} ranks busy; raise `islands`", counted(state.options.islands, "island"),
                        communicator.size));
  }
  warn_of_gauges(state.options, context);
  order_evolution(communicator, state);
  EvolveJob job(state, context, communicator, request, sources, journal, log, [&](const GenerationRecord& record) {
    journal.append(history_row(record));
    outputs.add(history_row(record));
    if (each_generation) each_generation(record);
    if (request.ends_now && request.ends_now())
      state.options.generations = request.options.generations = state.generation;
  });
  // A failure here must not hide that the run was stopped, and how to go on.
  const auto write_so_far = [&] {
    if (request.outputs.empty() || state.vacancies() > 0) return;
    const Uninterrupted whole;
    try {
      job.prepare_to_save();
      outputs.write(state, sources, journal);
      if (request.wrote_so_far) request.wrote_so_far(request.outputs);
    } catch (const Error& error) {
      context.warn(error.marked());
    }
  };
  try {
    runner.run(job, settings_of(request));
  } catch (const Stopped&) {
    write_so_far();
    throw;
  } catch (const Interrupted&) {
    write_so_far();
    throw;
  }

  runner.deliver(job, [&] {
    outputs.write(state, sources, journal);
    if (request.deliver) request.deliver(state);
  });
  return state;
}

void check_evolution(EvolveRequest request, const Context& context) {
  settle_limits(request);
  if (list_checkpoints(request.run.checkpoint).empty()) {
    std::ignore = begin_evolution(request, context);
  } else {
    Runner runner(request.run, request.given, context);
    std::ignore = resume_evolution(request, runner, context);
  }
}

}  // namespace doline
