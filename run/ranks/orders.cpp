#include "run/ranks/orders.hpp"

#include "cave/sweep/sweep_caves.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/game_setup.hpp"

namespace doline {
namespace {

enum class Order { sweep, wave, evolution, advance, gather };

void give(const Team& team, const Message& order) {
  if (team.size > 1) team.exchange(order);
}

Message next_order(const Team& team) { return std::move(team.exchange({}).front()); }

void put_settings(Message& message, const Settings& settings) {
  for (const Setting& setting : settings) {
    const Value value = setting.get();
    const auto* list = std::get_if<std::vector<std::string>>(&value);
    const auto texts = list != nullptr ? *list : std::vector(value == Value() ? 0 : 1, to_text(value));
    message.put(texts.size());
    for (const std::string& text : texts) message.put_list(text);
  }
}

void take_settings(Message& message, const Settings& settings) {
  for (const Setting& setting : settings) {
    for (auto count = message.take<std::size_t>(); count > 0; --count) setting.set(message.take_list<std::string>());
  }
}

Evolution take_evolution(Message& order) {
  Evolution state;
  EvolutionOptions& options = state.options;
  take_settings(order, settings_of(options) + counters_of(state));
  const auto rock = order.take_list<std::vector<Mark>>();
  if (!rock.empty()) options.game.arena = rock_of({options.game.board, rock});
  if (order.take<bool>()) set_arena(options.game, std::string(cave_arena), {});
  options = resolved(options);
  state.sparring = Player::from_text(order.take_list<std::string>(), options.game);
  for (int i = 0; i < options.islands; ++i) state.islands.push_back({take_individuals(order), take_individuals(order)});
  while (!order.used_up())
    state.past_champions.push_back({order.take<std::int64_t>(), take_individuals(order).front()});
  return state;
}

[[noreturn]] void work(const Team& team, Isa isa) {
  const Context context{.isa = isa};
  std::optional<SweepPlan> plan;
  Evolution state;
  std::optional<Evolver> evolver;
  while (true) {
    Message order = next_order(team);
    switch (order.take<Order>()) {
      case Order::sweep: {
        SweepOptions options;
        take_settings(order, settings_of(options));
        plan.emplace(options);
        break;
      }
      case Order::wave: {
        const auto [first, count] = order.take<Portion>();
        std::vector<std::int64_t> results = sweep_caves(plan.value(), first, count, context, team);
        pool_results(*plan, results, team);
        break;
      }
      case Order::evolution:
        state = take_evolution(order);
        evolver.emplace(state, isa, team);
        break;
      case Order::advance: evolver.value().advance(context); break;
      case Order::gather: evolver.value().gather(); break;
    }
  }
}

std::string joined(const std::vector<std::string>& words) { return join(words, {"\0", 1}); }

}  // namespace

void order_start(const Team& team, const std::vector<std::string>& words, int threads, std::optional<Isa> isa) {
  if (team.size == 1) return;
  const std::vector<Message> all = team.exchange(Message().put(threads).put(team.threads).put(isa));
  for (std::size_t rank = 1; rank < all.size(); ++rank) {
    if (all[rank].bytes != joined(words)) {
      refuse("rank {} was given other arguments than rank 0; ranks share one job, so start separate jobs without MPI",
             rank);
    }
  }
}

void order_sweep(const Team& team, const SweepPlan& plan) {
  SweepOptions options = plan.options;
  Message order;
  put_settings(order.put(Order::sweep), settings_of(options));
  give(team, order);
}

void order_wave(const Team& team, std::int64_t first, std::int64_t count) {
  give(team, Message().put(Order::wave).put(Portion{first, count}));
}

void order_evolution(const Team& team, const Evolution& state) {
  if (team.size == 1) return;
  Evolution numbers = numbers_of(state);
  const Game& game = state.options.game;
  Message order;
  put_settings(order.put(Order::evolution), settings_of(numbers.options) + counters_of(numbers));
  order.put_list(game.arena.empty() ? std::vector<Mark>() : game.empty_board().marks);
  order.put(static_cast<bool>(game.draw_arena)).put_list(to_string(state.sparring));
  for (const Island& island : state.islands) {
    put_individuals(order, island.members);
    put_individuals(order, island.hall);
  }
  for (const PastChampion& past : state.past_champions)
    put_individuals(order.put(past.generation), {&past.individual, 1});
  give(team, order);
}

void order_advance(const Team& team) { give(team, Message().put(Order::advance)); }
void order_gather(const Team& team) { give(team, Message().put(Order::gather)); }

void follow_orders(Team team, const std::vector<std::string>& words) {
  Message own;
  own.bytes = joined(words);
  Message start = std::move(team.exchange(own).front());
  const int threads = start.take<int>();
  team.threads = start.take<int>();
  const Isa isa = start.take<std::optional<Isa>>().value_or(best_isa());
  with_threads(threads > 0 ? threads : thread_count(), [&] { work(team, isa); });
  fail("a rank stopped following orders");
}

}  // namespace doline
