#include "run/game/evolve_resume.hpp"

#include <algorithm>

#include "evolve/play/built_in.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/population/steering.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"
#include "run/base/stored_paths.hpp"
#include "run/game/game_setup.hpp"

namespace doline {
namespace {

/// A checkpoint holds no function, so a run that had any must be given them again.
void take_functions(Evolution& state, const EvolveRequest& request, bool same_partner) {
  const std::string& folder = request.run.checkpoint;
  if (state.own_fitness && !request.fitness)
    refuse("the run in {} selects by a fitness function; resume it from Python, and pass the same function as fitness",
           folder);
  if (!state.own_fitness && request.fitness)
    refuse("the run in {} was started without a fitness function; start a new run", folder);
  if (!same_partner) return;
  const auto partner = std::ranges::find_if(request.held, [](const auto& held) { return is_outside(held.second); });
  const bool has_partner = partner != request.held.end();
  if (!is_outside(state.sparring) && has_partner)
    refuse("the run in {} was started without a sparring function; start a new run", folder);
  if (is_outside(state.sparring) && !has_partner)
    refuse("the run in {} spars with a function; resume it from Python, and pass the same function as spar", folder);
  if (has_partner) state.sparring = partner->second;
}

bool runs_by_the_clock(const EvolveRequest& request) {
  return request.run.time > 0 && !request.run.resumption.steers &&
         !request.given.contains_any({key::generations, key::max_games});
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

/// Of a request whose `spar` is new.
Player new_partner(const Evolution& state, const EvolveRequest& request, const Context& context) {
  if (request.spar.empty()) return {};
  if (!request.held.contains(request.spar))
    return as_met_in(state, load_player(request.spar, state.options.game, context));
  check_fit(request.spar, request.held.at(request.spar), state.options.game, context);
  return request.held.at(request.spar);
}

/// The state's own options, with the request's ending and those changes.
EvolutionOptions changed_options(const Evolution& state, EvolveRequest& request,
                                 const std::vector<Steering>& steerings) {
  EvolutionOptions options = state.options;
  Record values = store(settings_of(request.options));
  std::erase_if(values,
                [&](const auto& value) { return std::ranges::count(steerings, value.first, &Steering::setting) == 0; });
  set_from(settings_of(options), values);
  options.generations = request.options.generations;
  options.max_games = request.options.max_games;
  options.patience = request.options.patience;
  options.target = request.options.target;
  options.spar_games = request.options.spar_games;
  return resolved(options);
}

}  // namespace

void settle_limits(EvolveRequest& request) {
  const Given& given = request.given;
  if (given.contains(key::max_games) && !given.contains(key::generations) && request.options.max_games > 0)
    request.options.generations = max_generations;
  if (given.contains(key::generations) && !given.contains(key::max_games)) request.options.max_games = 0;
  if (runs_by_the_clock(request)) request.options.generations = max_generations;
}

Evolution resume_evolution(EvolveRequest& request, Runner& runner, const Context& context) {
  EvolveRequest stored;
  runner.recall(evolution_format, settings_of(stored));
  follow_former_presets(request, stored);
  if (runs_by_the_clock(request)) {  // The same command is queued again, and the run keeps any end that it has.
    request.options.generations = stored.options.generations;
    request.options.max_games = stored.options.max_games;
  }
  // The run has the game that its players brought, and their files may be gone.
  const bool brought = !request.start_from.empty() || (!request.spar.empty() && !built_in_policy(lower(request.spar)));
  if (brought) follow_game(request.options.game, request.arena, stored.options.game, request.given);
  std::vector<Steering> steerings =
      runner.agree(sources_of(request), sources_of(stored), brought ? Given{key::arena} : Given());
  const bool same_partner = request.spar == stored.spar;
  Evolution state;
  runner.load([&](const Hdf5Reader& file) {
    state = read_evolution(file);
    require_known_scheme(state);
  });
  take_functions(state, request, same_partner);
  if (!same_partner) state.sparring = new_partner(state, request, context);
  Game& game = request.options.game;
  game.arena = state.options.game.arena;
  if (!game.arena.empty() && !request.given.contains(key::board)) game.board = game.arena.size();
  request.options = resolved(request.options);
  std::ranges::move(runner.agree(settings_of(request.options), settings_of(stored.options)),
                    std::back_inserter(steerings));
  steer(state, changed_options(state, request, steerings));

  const std::string& origin = runner.forking() ? request.run.resumption.fork_from : request.run.checkpoint;
  if (state.generation > state.goal())
    refuse("`generations`: the run in {} is already at generation {}; ask for at least that many", origin,
           state.generation);
  if (!steerings.empty() && (state.generation == state.goal() || state.finished())) {
    refuse("the run in {} has ended at generation {}, so a change of {} would do nothing; give it more `generations`{}",
           origin, state.generation, named(steerings.front().setting),
           marked(state.stalled            ? " and `patience=none`"
                  : state.reached_target() ? " and `target=none`"
                                           : ""));
  }
  const auto or_none = [](const std::string& value) { return value.empty() ? "none" : value; };
  for (const auto& [setting, before, after] : steerings)
    state.changes.push_back({state.generation, state.matches, setting, or_none(before), or_none(after)});
  if (runner.forking()) state.forked_from = absolute_path(origin);
  return state;
}

void replay_history_to(const Path& checkpoint, const std::function<void(Row)>& take) {
  const Hdf5Reader file(checkpoint);
  blame("a fork needs the history beside its checkpoint", [&] {
    JournalReader(checkpoint.parent_path(), history_layout(), identity_of(file))
        .read(lookup_integer(file.attributes(), "generation"), take);
  });
}

}  // namespace doline
