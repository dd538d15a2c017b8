#include "run/game/evolve_run.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <tuple>

#include "evolve/play/built_in.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/population/playoff.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/game/evolve_orders.hpp"
#include "run/game/game_setup.hpp"

namespace doline {
namespace {

constexpr int usual_spar_games = 16;

Setting spar_setting(EvolveRequest& request) {
  return {key::spar,
          ValueType::text,
          "OPPONENT[:GAMES]",
          fmt::format("Add games against a fixed opponent to every score: {} a generation, unless GAMES says",
                      usual_spar_games),
          [&](std::string_view text) {
            const auto colon = text.rfind(':');
            const bool counted =
                colon != std::string_view::npos && text.find_first_of("/.", colon) == std::string_view::npos;
            request.options.spar_games =
                counted ? static_cast<int>(parse_integer(text.substr(colon + 1), 1, 10'000)) : usual_spar_games;
            request.spar = counted ? text.substr(0, colon) : text;
            if (request.spar.empty()) refuse("name an opponent, as in random:16");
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
            Record sources, Journal& journal, Take take)
      : state_(state),
        communicator_(communicator),
        evolver_(state, context, communicator, request.fitness),
        watched_(request.watched),
        sources_(std::move(sources)),
        journal_(journal),
        take_(std::move(take)) {}

  [[nodiscard]] Progress progress() const override {
    const std::int64_t places = std::int64_t{state_.options.islands} * state_.options.population;
    if (state_.vacancies() > 0) return {places - state_.vacancies(), places, "filtered program"};
    return {state_.generation, state_.options.goal(), "generation"};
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
  Take take_;
};

/// A checkpoint holds no function, so a run that had any must be given them again.
void take_functions(Evolution& state, const EvolveRequest& request) {
  const std::string& folder = request.run.checkpoint;
  if (state.own_fitness && !request.fitness)
    refuse("the run in {} selects by a fitness function; resume it from Python, and give it that again as fitness",
           folder);
  if (!state.own_fitness && request.fitness)
    refuse("the run in {} has had no fitness function; begin a new one", folder);
  const auto partner = std::ranges::find_if(request.held, [](const auto& held) { return is_outside(held.second); });
  const bool has_partner = partner != request.held.end();
  if (!is_outside(state.sparring) && has_partner)
    refuse("the run in {} has not sparred with a function; begin a new one", folder);
  if (is_outside(state.sparring) && !has_partner)
    refuse("the run in {} spars with a function; resume it from Python, and give it that again as spar", folder);
  if (has_partner) state.sparring = partner->second;
}

/// Whichever of the two limits is given alone is the one that holds.
void settle_limits(EvolveRequest& request) {
  const Given& given = request.given;
  if (given.contains(key::max_games) && !given.contains(key::generations) && request.options.max_games > 0)
    request.options.generations = max_generations;
  if (given.contains(key::generations) && !given.contains(key::max_games)) request.options.max_games = 0;
}

/// A run from before a preset has the defaults that its former value picks.
void follow_former_presets(EvolveRequest& request, EvolveRequest& stored) {
  const Settings settings = settings_of(request.options);
  const Record values = store(settings_of(stored.options));
  Record given = store(settings);
  std::erase_if(given, [&](const auto& entry) { return !request.given.contains(SettingName(entry.first.c_str())); });
  for (const Setting& setting : settings) {
    if (!setting.is_preset || setting.former == Value() || request.given.contains(setting.name)) continue;
    if (lookup(values, setting.name) != setting.former) continue;
    set_from({setting}, values);
    set_from(settings, given);
    settle_limits(request);
  }
}

Evolution resume_evolution(EvolveRequest& request, Runner& runner) {
  EvolveRequest stored;
  runner.recall(evolution_format, settings_of(stored));
  follow_former_presets(request, stored);
  // The run has the game that its players brought, and their files may be gone.
  const bool brought = !request.start_from.empty() || (!request.spar.empty() && !built_in_policy(lower(request.spar)));
  if (brought) follow_game(request.options.game, request.arena, stored.options.game, request.given);
  runner.agree(sources_of(request), sources_of(stored), brought ? Given{key::arena} : Given());
  Evolution state;
  runner.load([&](const Hdf5Reader& file) {
    state = read_evolution(file);
    require_known_scheme(state);
  });
  take_functions(state, request);
  Game& game = request.options.game;
  game.arena = state.options.game.arena;
  if (!game.arena.empty() && !request.given.contains(key::board)) game.board = game.arena.size();
  request.options = resolved(request.options);
  runner.agree(settings_of(request.options), settings_of(stored.options));
  state.options.generations = request.options.generations;
  state.options.max_games = request.options.max_games;
  if (request.options.patience != state.options.patience) state.stalled = false;
  state.options.patience = request.options.patience;
  if (state.generation > state.options.goal()) {
    refuse("`generations`: the run in {} is already at generation {}; ask for at least that many",
           request.run.checkpoint, state.generation);
  }
  return state;
}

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
      refuse("`output`: a net has no text; write the champion to a file that ends in .h5");
    if (output != "-") require_extension(output, {".txt", ".csv", ".h5"});
  }
  require_spared(request.outputs, inputs_of(request));
}

/// The .csv outputs.
class HistoryTables {
 public:
  explicit HistoryTables(const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) {
      if (extension_of(output) == ".csv") write_csv_heading(files_.emplace_back(output).sink(), columns_);
    }
  }

  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// Each row waits for the next, since the last one gets the champion's gauge.
  void add(Row row) {
    for (OutputFile& file : files_) {
      if (!waiting_.empty()) write_csv_row(file.sink(), columns_, waiting_);
    }
    waiting_.assign(row.begin(), row.end());
  }

  void publish(const Gauge& gauge) {
    if (!waiting_.empty() && gauge.games > 0)
      std::ranges::copy(std::array{to_entry(gauge.vs_random), to_entry(gauge.vs_greedy)}, waiting_.end() - 2);
    add({});
    for (OutputFile& file : files_) file.publish();
  }

 private:
  std::vector<Column> columns_ = history_layout().columns;
  std::list<OutputFile> files_;
  std::vector<Entry> waiting_;
};

void warn_of_gauges(const EvolutionOptions& options, const Context& context) {
  if (options.gauge_every == usual_gauges || options.gauge_games == 0) return;
  const std::int64_t games = playoff_games(options, options.goal());
  const std::int64_t between = options.gauge_every * options.games_per_generation();
  if (games < 100'000 || 4 * games < between) return;
  context.warn(phrase("each gauge holds a play-off of up to {} games, and `gauge_every={}` leaves only {} between them",
                      games, options.gauge_every, between));
}

}  // namespace

Settings sources_of(EvolveRequest& request) {
  return in_group("Other players", {arena_setting(request.arena), spar_setting(request),
                                    list_setting("start_from", ValueType::path, "FILE...", request.start_from,
                                                 "Put these players, or runs' champions, into the first population")});
}

Settings settings_of(EvolveRequest& request) {
  return settings_of(request.options) + sources_of(request) +
         Settings{output_setting(request.outputs,
                                 "Write the champion (.txt, or - to print it), the history (.csv) or the whole state "
                                 "(.h5). For nets, .h5 is the champion. May repeat")} +
         settings_of(request.run, "generations");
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
  check_outputs(request);
  std::erase(request.outputs, "-");
  Runner runner(request.run, request.given, context);
  for (const std::string& output : request.outputs) require_writable(output);
  Evolution state = runner.resuming() ? resume_evolution(request, runner) : begin_evolution(request, context);
  const Record sources = store(sources_of(request));

  // With a folder from the start, the tables are made from its journal at the end. Otherwise rows go straight to them.
  std::optional<HistoryTables> tables;
  if (!runner.folder()) tables.emplace(request.outputs);
  Journal journal(runner, history_layout(), state.generation,
                  runner.signed_by_run(store(settings_of(request.options) + sources_of(request))));
  if (state.options.islands < communicator.size) {
    context.warn(phrase("{} cannot keep {} ranks busy; raise `islands`", counted(state.options.islands, "island"),
                        communicator.size));
  }
  warn_of_gauges(state.options, context);
  order_evolution(communicator, state);
  EvolveJob job(state, context, communicator, request, sources, journal, [&](const GenerationRecord& record) {
    journal.append(history_row(record));
    if (tables) tables->add(history_row(record));
    if (each_generation) each_generation(record);
  });
  runner.run(job, settings_of(request));

  runner.deliver(job, [&] {
    for (const std::string& output : request.outputs) {
      if (extension_of(output) == ".txt") write_file(output, to_string(state.best_player()));
      if (extension_of(output) != ".h5") continue;
      has_text(request) ? write_evolution(output, state, sources, {})
                        : write_net(output, state.best_player(), evolution_facts(state, sources));
    }
    if (!tables && !tables.emplace(request.outputs).empty()) journal.replay([&](Row row) { tables->add(row); });
    tables->publish(state.gauge);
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
    std::ignore = resume_evolution(request, runner);
  }
}

}  // namespace doline
