#include "evolve/population/steering.hpp"

#include <algorithm>

#include "evolve/play/kinds.hpp"
#include "evolve/population/breeding.hpp"
#include "evolve/population/evolution_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

void require_room_for_programs(const Evolution& state, const EvolutionOptions& options) {
  std::int64_t longest = 0;
  const auto note = [&](const Individual& one) {
    longest = std::max<std::int64_t>(longest, one.player.policy().length);
  };
  for (const Island& island : state.islands) {
    std::ranges::for_each(island.members, note);
    std::ranges::for_each(island.hall, note);
  }
  std::ranges::for_each(state.past_champions, note, &PastChampion::individual);
  std::ranges::for_each(state.ladder, note, &PastChampion::individual);
  if (longest > kind_of(options.players).longest_genome(options))
    refuse("`max_length`: the run has a program of {} instructions; ask for at least that many", longest);
}

void resize_population(Evolution& state, const EvolutionOptions& options) {
  const auto size = static_cast<std::size_t>(options.population);
  for (Island& island : state.islands) island.members.resize(std::min(island.members.size(), size));
  if (state.generation == 0) return;  // The filters fill any places that are left.

  const std::int64_t places_so_far = (state.generation + 1) * options.islands;
  std::int64_t next_id = state.id_offset + places_so_far * state.options.population;
  const auto parents = static_cast<std::size_t>(std::max(state.options.children(), 1));
  for (Island& island : state.islands) {
    for (std::size_t i = 0; island.members.size() < size; ++i) {
      Individual& parent = island.members[i % parents];
      Stream random(options.seed, Purpose::growth, {next_id});
      Child child = kind_of(options.players).child_of(parent.player.policy(), nullptr, options, random);
      island.members.push_back(born_to(parent, std::move(child), options, next_id++, state.generation));
    }
  }
  state.id_offset = next_id - places_so_far * options.population;
}

}  // namespace

void steer(Evolution& state, const EvolutionOptions& options) {
  require_room_for_programs(state, options);
  if (options.population != state.options.population) resize_population(state, options);
  for (Island& island : state.islands) {
    const std::int64_t excess = std::max<std::int64_t>(std::ssize(island.hall) - options.hall_size, 0);
    island.hall.erase(island.hall.begin(), island.hall.begin() + excess);
  }
  if (options.patience != state.options.patience) state.stalled = false;
  state.options = options;
}

std::string why_fixed(const Setting& setting) {
  constexpr std::string_view begin_anew = "; to keep its champion, start a new run with `start_from`";
  if (setting.is(key::seed))
    return "it determines all of the run's random numbers; fork the run with another change instead";
  if (setting.is(key::islands)) return "each island has a history of its own; change `population` instead";
  if (setting.group == filter_group) return "the filters only choose the first population";
  const std::string why = setting.group == game_group ? "the run's players, scores and gauges all belong to one game"
                          : setting.is_preset
                              ? "it determines the defaults of the other settings, and how children are made"
                              : "the run's players were made with it";
  return why + std::string(begin_anew);
}

}  // namespace doline
