#include "run/game/evolve_orders.hpp"

#include "evolve/population/evolution_settings.hpp"
#include "io/game/arena_file.hpp"

namespace doline {
namespace {

enum class EvolutionOrder { begin, advance, gather };

Message order_to(EvolutionOrder order) { return Message().put(SharedJob::evolution).put(order); }

void put_evolution(Message& order, const Evolution& state) {
  Evolution numbers = numbers_of(state);
  const Game& game = state.options.game;
  put_settings(order, settings_of(numbers.options) + counters_of(numbers));
  order.put_list(game.arena.empty() ? std::vector<Mark>() : game.empty_board().marks);
  put_any_player(order.put(static_cast<bool>(game.draw_arena)), state.sparring);
  SharedAncestors().put(order, shared_lines(state));
  for (const Island& island : state.islands) put_island(order, island, state.options);
  for (const PastChampion& past : state.past_champions)
    put_individuals(order.put(past.generation), {&past.individual, 1}, state.options);
}

Evolution take_evolution(Message& order) {
  Evolution state;
  EvolutionOptions& options = state.options;
  take_settings(order, settings_of(options) + counters_of(state));
  const auto rock = order.take_list<std::vector<Mark>>();
  if (!rock.empty()) options.game.arena = rock_of({options.game.board, rock});
  if (order.take<bool>()) use_cave_arenas(options.game);
  options = resolved(options);
  state.sparring = as_met_in(state, take_any_player(order, options.game));
  SharedAncestors ancestors;
  ancestors.take(order);
  for (int i = 0; i < options.islands; ++i) state.islands.push_back(take_island(order, options, ancestors));
  while (!order.used_up()) {
    const auto generation = order.take<std::int64_t>();
    state.past_champions.push_back({generation, take_individuals(order, options, ancestors).front()});
  }
  return state;
}

}  // namespace

void order_evolution(const Communicator& communicator, const Evolution& state) {
  if (communicator.size == 1) return;
  Message order = order_to(EvolutionOrder::begin);
  put_evolution(order, state);
  give_order(communicator, order);
}

void order_advance(const Communicator& communicator, std::int64_t generations) {
  give_order(communicator, order_to(EvolutionOrder::advance).put(generations));
}
void order_gather(const Communicator& communicator) { give_order(communicator, order_to(EvolutionOrder::gather)); }

void EvolutionFollower::obey(Message& order, const Communicator& communicator, const Context& context) {
  switch (order.take<EvolutionOrder>()) {
    case EvolutionOrder::begin:
      state_ = take_evolution(order);
      evolver_.emplace(state_, context, communicator);
      break;
    case EvolutionOrder::advance: evolver_.value().advance(context, order.take<std::int64_t>()); break;
    case EvolutionOrder::gather: evolver_.value().gather(); break;
  }
}

}  // namespace doline
