#include "evolve/population/breeding.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>

#include "evolve/play/kinds.hpp"
#include "evolve/population/screen.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

template <class Body>
void for_each_member(std::size_t count, std::int64_t grain, Body body) {
  parallel_spans(static_cast<std::int64_t>(count), grain, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t i = first; i < end; ++i) body(static_cast<std::size_t>(i));
  });
}

/// The higher the number, the lower its key.
std::uint64_t falling_key(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // The sum is never -0.
  return bits >> 63 != 0 ? bits : std::uint64_t{INT64_MAX} - bits;
}

/// By their scores, unless there are `own`, which are sorted along with them.
void rank(std::vector<Individual>& members, std::vector<double>& own, int length_penalty, std::uint64_t lots) {
  std::vector<SortKey> order(members.size());
  for_each_member(members.size(), 1024, [&](std::size_t i) {
    const std::int64_t penalty = std::int64_t{length_penalty} * members[i].player.policy().live_length;
    const std::uint64_t key =
        own.empty() ? std::uint64_t{INT64_MAX} - static_cast<std::uint64_t>(100 * members[i].score - penalty)
                    : falling_key(100 * own[i] - static_cast<double>(penalty));
    order[i] = {key, draw(lots, i), i};
  });
  parallel_sort(order);
  std::vector<Individual> sorted(members.size());
  for_each_member(members.size(), 1024, [&](std::size_t i) { sorted[i] = std::move(members[order[i][2]]); });
  members = std::move(sorted);
  const std::vector<double> unsorted = own;
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = unsorted[order[i][2]];
}

Fittest fittest_of(std::span<const Individual> members, std::span<const double> fitness) {
  const auto best = std::ranges::max_element(fitness);
  return {members[static_cast<std::size_t>(best - fitness.begin())], *best};
}

Child offspring(const Player& parent, std::span<const Individual> donors, const EvolutionOptions& options,
                Stream& random) {
  const Policy* donor =
      random.chance(options.crossover) ? &donors[random.below(donors.size())].player.policy() : nullptr;
  return kind_of(options.players).child_of(parent.policy(), donor, options, random);
}

void breed(std::vector<Individual>& members, const EvolutionOptions& options, Births births, std::int64_t island,
           const Referee& referee) {
  const std::int64_t generation = births.generation;
  const auto best = std::span(members).first(static_cast<std::size_t>(options.children()));
  const auto worst = std::span(members).last(best.size());
  const PlayerKind& kind = kind_of(options.players);
  const auto [first_donor, donor_count] = kind.donors(options);
  const auto donors =
      std::span(members).subspan(static_cast<std::size_t>(first_donor), static_cast<std::size_t>(donor_count));
  std::optional<Screen> screen;
  if (options.screen > 0) {
    screen.emplace(referee, Pairing{&members[0].player, &members[1].player,
                                    random_bits(options.seed, Purpose::screen, {generation, island})[0]});
  }
  for_each_member(best.size(), kind.children_per_task, [&](std::size_t i) {
    const auto child = static_cast<std::int64_t>(i);
    Stream random(options.seed, Purpose::breeding, {generation, island, child});
    Child made;  // The screen picks the last mutant that it has asked for.
    const auto make = [&] { return Player((made = offspring(best[i].player, donors, options, random)).policy); };
    std::ignore = screen ? screen->pick(best[i].player, options.screen, make) : make();
    const std::int64_t id = births.id_offset + (generation * options.islands + island) * options.population + child;
    worst[i] = born_to(best[i], std::move(made), options, id, generation);
    // Now, or several threads might each do it when its games begin.
    std::ignore = referee.code_of(worst[i].player);
  });
}

}  // namespace

Individual born_to(Individual& parent, Child child, const EvolutionOptions& options, std::int64_t id,
                   std::int64_t generation) {
  return {.player = std::move(child.policy),
          .score = parent.score - options.inherit_penalty,
          .id = id,
          .parent = parent.id,
          .founder = parent.founder,
          .born = generation,
          .descent = descent_from(parent, child.edits, kind_of(options.players))};
}

std::optional<Fittest> select_and_breed(IslandRange own, const EvolutionOptions& options, Births births,
                                        const Referee& referee, const Fitness& fitness) {
  const std::int64_t generation = births.generation;
  std::vector<std::vector<double>> scores(own.islands.size());
  for (std::size_t i = 0; fitness && i < scores.size(); ++i) scores[i] = fitness(own.islands[i].members, options.game);
  std::vector<Fittest> fittest(fitness ? scores.size() : 0);
  parallel_each(std::ssize(own.islands), [&](std::int64_t i) {
    const auto at = static_cast<std::size_t>(i);
    Island& island = own.islands[at];
    rank(island.members, scores[at], options.length_penalty,
         random_bits(options.seed, Purpose::lot, {generation, own.first + i})[0]);
    if (fitness) fittest[at] = fittest_of(island.members, scores[at]);
    if (options.hall_games > 0 && (generation - 1) % options.hall_every == 0) {
      if (std::ssize(island.hall) == options.hall_size) island.hall.erase(island.hall.begin());
      island.hall.emplace_back(island.members.front()).descent = {};  // It will never breed.
    }
    breed(island.members, options, births, own.first + i, referee);
  });
  if (fittest.empty()) return std::nullopt;
  return std::ranges::max(fittest, {}, &Fittest::fitness);
}

Fittest find_fittest(std::span<const Island> islands, const Game& game, const Fitness& fitness) {
  std::vector<Fittest> fittest;
  for (const Island& island : islands) fittest.push_back(fittest_of(island.members, fitness(island.members, game)));
  return std::ranges::max(fittest, {}, &Fittest::fitness);
}

namespace {

/// Sends this rank's migrants on. Those that arrive come from the nearest rank before this one that has islands.
std::vector<Individual> exchange_migrants(std::span<const Individual> leaving, const EvolutionOptions& options,
                                          const Communicator& communicator, SharedAncestors& ancestors) {
  if (communicator.size == 1) return {leaving.begin(), leaving.end()};
  std::vector<AncestorPtr> lines;
  add_lines(lines, leaving);
  ancestors.share(lines, communicator);
  Message own;
  if (!leaving.empty()) put_individuals(own, leaving, options);
  std::vector<Message> all = communicator.exchange(std::move(own));
  if (leaving.empty()) return {};
  std::rotate(all.begin(), all.begin() + communicator.rank, all.end());
  return take_individuals(*std::find_if_not(all.rbegin(), all.rend(), std::mem_fn(&Message::used_up)), options,
                          ancestors);
}

}  // namespace

void migrate(IslandRange own, const EvolutionOptions& options, const Communicator& communicator,
             SharedAncestors& ancestors) {
  // Migrants take the places of the worst survivors, so that no child goes untried.
  const int survivors = options.population - options.children();
  const int count = std::min(options.migrants, std::max(1, survivors / 2));
  std::span<const Individual> leaving;
  if (!own.islands.empty()) leaving = std::span(own.islands.back().members).first(static_cast<std::size_t>(count));
  const std::vector<Individual> arriving = exchange_migrants(leaving, options, communicator, ancestors);
  for (std::size_t i = own.islands.size(); i-- > 0;) {
    std::copy_n((i == 0 ? arriving : own.islands[i - 1].members).begin(), count,
                own.islands[i].members.begin() + survivors - count);
  }
}

}  // namespace doline
