#include "run/sweep/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cave/sweep/sweep_settings.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {
namespace {

struct StoredShard {
  std::string folder;
  Shard shard{};
  Record sweep{};  ///< What all shards must share.
  bool finished = false;
  Record identity{};
};

StoredShard read_shard(const std::string& folder, const Context& context) {
  StoredShard stored{folder};
  Record facts;
  read_newest_checkpoint(folder, context, [&](const Hdf5Reader& file) {
    if (file.format() == sweep_checkpoint_format.name) file.require_format(sweep_checkpoint_format);
    facts = file.attributes();
    stored.identity = identity_of(file);
  });
  return blame(folder, [&] {
    restore({shard_setting(stored.shard)}, facts);
    if (!stored.shard.wanted) refuse("is not a shard of a sweep; make those with doline sweep --shard I/N");
    SweepOptions options;
    restore(settings_of(options), facts);
    stored.sweep = store(settings_of(options));
    assign(stored.sweep, "shard", fmt::format("I/{}", stored.shard.count));
    stored.finished = lookup_integer(facts, "caves_done") == lookup_integer(facts, "caves_wanted");
    return stored;
  });
}

std::string difference(const Record& own, const Record& usual) {
  for (const Record* names : {&own, &usual}) {
    for (const auto& entry : *names) {
      const auto text = [&](const Record& record) {
        return lookup(record, entry.first) == Value() ? "not set" : to_text(lookup(record, entry.first));
      };
      if (text(own) != text(usual)) return fmt::format("{} is {}, not {}", named(entry.first), text(own), text(usual));
    }
  }
  return "";
}

/// Neighbouring numbers are joined, as in "2/9 to 7/9".
void add_missing(const std::vector<std::string>& folders, std::vector<std::string>& faults) {
  for (auto first = std::ranges::find(folders, ""); first != folders.end();) {
    const auto end = std::find_if_not(first, folders.end(), std::mem_fn(&std::string::empty));
    const auto name = [&](auto place) { return fmt::format("{}/{}", place - folders.begin() + 1, folders.size()); };
    faults.push_back(end - first == 1 ? fmt::format("shard {} is missing", name(first))
                                      : fmt::format("shards {} {} {} are missing", name(first),
                                                    end - first == 2 ? "and" : "to", name(end - 1)));
    first = std::find(end, folders.end(), "");
  }
}

/// The sweep is the one that `usual` belongs to.
void require_each_once(const std::vector<StoredShard>& shards, const StoredShard& usual) {
  std::vector<std::string> folders(static_cast<std::size_t>(usual.shard.count));
  std::vector<std::string> faults;
  for (const auto& [folder, shard, sweep, finished, identity] : shards) {
    if (sweep != usual.sweep) {
      faults.push_back(fmt::format("{} is from another sweep: its {}", folder, difference(sweep, usual.sweep)));
    } else if (std::string& place = folders[static_cast<std::size_t>(shard.number - 1)]; !place.empty()) {
      faults.push_back(fmt::format("shard {} is repeated, in {} and {}", to_string(shard), place, folder));
    } else {
      place = folder;
      if (!finished)
        faults.push_back(
            fmt::format("shard {} is unfinished, so run doline resume {}", to_string(shard), shell_word(folder)));
    }
  }
  add_missing(folders, faults);
  if (!faults.empty()) refuse("{}", fmt::join(faults, "; "));
}

}  // namespace

SweepOutcome merge_shards(const std::vector<std::string>& folders, const std::vector<std::string>& outputs,
                          const SweepHooks& hooks, const Context& context) {
  if (folders.empty()) refuse("name the folders of a sweep's shards");
  std::vector<StoredShard> shards;
  std::map<Record, int> votes;
  for (const std::string& folder : folders) ++votes[shards.emplace_back(read_shard(folder, context)).sweep];
  const StoredShard& usual =
      *std::ranges::max_element(shards, {}, [&](const StoredShard& one) { return votes[one.sweep]; });
  const SweepPlan plan = stored_plan(usual.sweep);
  std::vector<SweepJournalReader> journals;
  require_each_once(shards, usual);
  std::vector<const StoredShard*> by_number(shards.size());
  std::ranges::transform(shards, by_number.begin(), [](const StoredShard& one) { return &one; });
  std::ranges::sort(by_number, {}, [](const StoredShard* one) { return one->shard.number; });
  journals.reserve(shards.size());
  for (const StoredShard* one : by_number) journals.emplace_back(one->folder, plan, one->shard, one->identity);

  SweepOutputs results(plan, outputs, hooks, context);
  for (const Slice section : plan.sections()) {
    for (Shard shard{1, usual.shard.count}; SweepJournalReader & journal : journals) {
      const Slice slice = shard.slice(section);
      context.poll({slice.first, plan.rows(), "cave"});
      journal.read(slice.count, [&](Row result) { results.add_stored(result); });
      ++shard.number;
    }
  }
  return results.publish();
}

}  // namespace doline
