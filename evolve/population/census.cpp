#include "evolve/population/census.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "evolve/kind/mind.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/random/mix.hpp"

namespace doline {
namespace {

using Values = std::vector<std::uint64_t>;

/// Each value once, in no fixed order.
Values distinct(const Values& values) {
  // A slot holds one more than the place of the first value that reached it.
  std::vector<std::atomic<std::uint32_t>> slots(2 * std::bit_ceil(values.size()));
  Values found(values.size());
  std::atomic<std::size_t> count = 0;
  parallel_spans(std::ssize(values), 1024, [&](std::int64_t first, std::int64_t end) {
    Values own;
    for (auto i = static_cast<std::uint32_t>(first); i < end; ++i) {
      for (std::uint64_t at = mix(values[i]);; ++at) {
        std::atomic<std::uint32_t>& slot = slots[at & (slots.size() - 1)];
        std::uint32_t held = slot.load(std::memory_order_relaxed);
        if (held == 0 && slot.compare_exchange_strong(held, i + 1)) own.push_back(values[i]);
        if (held == 0 || values[held - 1] == values[i]) break;
      }
    }
    std::ranges::copy(own, found.data() + count.fetch_add(own.size()));
  });
  found.resize(count);
  return found;
}

struct Totals {
  Activity activity{};
  std::int64_t programs = 0;
  std::int64_t length = 0;
  std::int64_t max_length = 0;
  std::int64_t best_score = INT64_MIN;

  void add(const Totals& other) {
    *this = {activity + other.activity, programs + other.programs, length + other.length,
             std::max(max_length, other.max_length), std::max(best_score, other.best_score)};
  }
};

Message survey(std::span<const Island> islands, const Activity& activity) {
  const std::size_t each = islands[0].members.size();
  Values behaviours(each * islands.size());
  Values founders(behaviours.size());
  Totals totals{activity, std::ssize(behaviours), 0, 0, leader_of(islands).score};
  std::mutex mutex;
  parallel_spans(totals.programs, 512, [&](std::int64_t first, std::int64_t end) {
    Totals part;
    for (auto i = static_cast<std::size_t>(first); i < static_cast<std::size_t>(end); ++i) {
      const Individual& member = islands[i / each].members[i % each];
      const Mind& mind = member.player.mind();
      behaviours[i] = mind.behaviour;
      founders[i] = static_cast<std::uint64_t>(member.founder);
      part.length += mind.length;
      part.max_length = std::max<std::int64_t>(part.max_length, mind.length);
    }
    const std::scoped_lock lock(mutex);
    totals.add(part);
  });
  Message message;
  message.put(totals).put_list(distinct(behaviours)).put_list(distinct(founders));
  return message;
}

double share_of(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

}  // namespace

const Individual& leader_of(std::span<const Island> islands) {
  const auto best_score = [](const Island& island) {
    return island.members.empty() ? INT64_MIN : island.members.front().score;
  };
  return std::ranges::max_element(islands, {}, best_score)->members.front();
}

Census take_census(std::span<const Island> own, const Activity& activity, const EvolutionOptions& options,
                   const Team& team) {
  // One rank alone need not pack its leader, which may be large.
  Message report = own.empty() ? Message() : survey(own, activity);
  if (!own.empty() && team.size > 1) put_individuals(report, {&leader_of(own), 1}, options);
  std::vector<Message> parts = team.exchange(std::move(report));
  std::erase_if(parts, std::mem_fn(&Message::used_up));
  Totals totals;
  Values behaviours;
  Values founders;
  Message* leading = parts.data();
  for (Message& part : parts) {
    const auto its_totals = part.take<Totals>();
    if (its_totals.best_score > totals.best_score) leading = &part;
    totals.add(its_totals);
    for (Values* all : {&behaviours, &founders}) {
      const auto more = part.take_list<Values>();
      all->insert(all->end(), more.begin(), more.end());
    }
  }
  // Only the first rank keeps a history.
  const auto count = [&](const Values& values) {
    return std::ssize(parts.size() > 1 && team.rank == 0 ? distinct(values) : values);
  };
  return {{.draw_share = share_of(totals.activity.draws, totals.activity.games),
           .pass_share = share_of(totals.activity.passes, totals.activity.turns),
           .distinct_programs = count(behaviours),
           .lineages = count(founders),
           .mean_length = share_of(totals.length, totals.programs),
           .max_length = totals.max_length,
           .best_score = totals.best_score},
          team.size > 1 ? take_individuals(*leading, options).front() : leader_of(own)};
}

}  // namespace doline
