#include "evolve/population/census.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "evolve/kind/policy.hpp"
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

void Totals::add(const Totals& other) {
  *this = {activity + other.activity, programs + other.programs, length + other.length,
           std::max(max_length, other.max_length), std::max(best_score, other.best_score)};
}

Survey survey(std::span<const Island> islands, const Activity& activity, std::int64_t generation) {
  if (islands.empty()) return {};
  const std::size_t each = islands[0].members.size();
  Values behaviours(each * islands.size());
  Values founders(behaviours.size());
  Totals totals{activity, std::ssize(behaviours), 0, 0, leader_of(islands).score};
  std::mutex mutex;
  parallel_spans(totals.programs, 512, [&](std::int64_t first, std::int64_t end) {
    Totals part;
    for (auto i = static_cast<std::size_t>(first); i < static_cast<std::size_t>(end); ++i) {
      const Individual& member = islands[i / each].members[i % each];
      const Policy& policy = member.player.policy();
      behaviours[i] = policy.behaviour;
      founders[i] = static_cast<std::uint64_t>(member.founder);
      part.length += policy.length;
      part.max_length = std::max<std::int64_t>(part.max_length, policy.length);
    }
    const std::scoped_lock lock(mutex);
    totals.add(part);
  });
  Survey result{totals, distinct(behaviours), distinct(founders), leader_of(islands)};
  if (survives_thinning(generation, 0)) {
    for (const std::uint64_t founder : founders) ++result.families[static_cast<std::int64_t>(founder)];
  }
  return result;
}

std::vector<FamilyShare> largest_families(const Survey& survey, std::int64_t generation) {
  constexpr std::size_t most = 12;
  std::vector<FamilyShare> shares;
  shares.reserve(survey.families.size());
  for (const auto& [founder, members] : survey.families)
    shares.push_back({generation, founder, share_of(members, survey.totals.programs)});
  std::ranges::stable_sort(shares, std::greater(), &FamilyShare::share);
  shares.resize(std::min(shares.size(), most));
  return shares;
}

Survey combined(std::span<Survey> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  Survey all;
  for (Survey& part : parts) {
    if (part.totals.best_score > all.totals.best_score) all.leader = std::move(part.leader);
    all.totals.add(part.totals);
    all.behaviours.insert(all.behaviours.end(), part.behaviours.begin(), part.behaviours.end());
    all.founders.insert(all.founders.end(), part.founders.begin(), part.founders.end());
    for (const auto& [founder, members] : part.families) all.families[founder] += members;
    part = {};
  }
  all.behaviours = distinct(all.behaviours);
  all.founders = distinct(all.founders);
  return all;
}

void share_surveys(std::span<Survey> surveys, const std::function<bool(std::size_t)>& leads,
                   const EvolutionOptions& options, const Communicator& communicator, SharedAncestors& ancestors) {
  if (communicator.size == 1) return;
  std::vector<AncestorPtr> lines;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    if (leads(i)) lines.push_back(surveys[i].leader.descent.ancestor);
  }
  if (!lines.empty()) ancestors.share(lines, communicator);
  Message own;
  for (std::size_t i = 0; i < surveys.size() && surveys[i].totals.programs > 0; ++i) {
    own.put(surveys[i].totals).put_list(surveys[i].behaviours).put_list(surveys[i].founders);
    own.put(surveys[i].families.size());
    for (const auto& [founder, members] : surveys[i].families) own.put(founder).put(members);
    if (leads(i)) put_individuals(own, {&surveys[i].leader, 1}, options);
  }
  std::vector<Message> all = communicator.exchange(std::move(own));
  std::erase_if(all, std::mem_fn(&Message::used_up));
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    std::vector<Survey> parts;
    for (Message& message : all) {
      Survey& part =
          parts.emplace_back(Survey{message.take<Totals>(), message.take_list<Values>(), message.take_list<Values>()});
      for (auto count = message.take<std::size_t>(); count > 0; --count) {
        const auto founder = message.take<std::int64_t>();
        part.families[founder] = message.take<std::int64_t>();
      }
      if (leads(i)) part.leader = take_individuals(message, options, ancestors).front();
      if (communicator.rank != 0) part.behaviours = part.founders = {};  // Only the first rank keeps a history.
    }
    surveys[i] = combined(parts);
  }
}

GenerationRecord record_of(const Survey& survey) {
  const Totals& totals = survey.totals;
  return {.draw_share = share_of(totals.activity.draws, totals.activity.games),
          .pass_share = share_of(totals.activity.passes, totals.activity.turns),
          .distinct_programs = std::ssize(survey.behaviours),
          .lineages = std::ssize(survey.founders),
          .mean_length = share_of(totals.length, totals.programs),
          .max_length = totals.max_length,
          .best_score = totals.best_score};
}

}  // namespace doline
