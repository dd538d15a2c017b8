#include "run/base/identity.hpp"

#include <algorithm>
#include <array>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// A run may change these as it goes on.
constexpr std::array changeable{"generations", "max_games", "patience",   "output",   "scale",
                                "every",       "keep",      "tileset",    "saved_in", "automatic_folder",
                                "target",      "log",       "keep_older", "steered"};
constexpr std::array changeable_in_caves{"steps",  "measure",   "strip",  "color_regions",
                                         "invert", "max_tries", "shrink", "autotile"};

/// These are stored only if they are set. Any other setting that a file lacks is newer than the file.
constexpr std::array stored_if_set{"rule",   "rules", "fill",  "size", "steps",     "stage",
                                   "window", "input", "arena", "spar", "start_from"};

template <class Names>
bool is_among(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool was_steered(const Record& facts, std::string_view name) {
  return is_among(texts_of(lookup(facts, steered_name)), name);
}

}  // namespace

Record identity_of(const Hdf5Reader& checkpoint) {
  if (!checkpoint.has("run")) return {};
  Record identity = checkpoint.attributes("run");
  if (checkpoint.format() == snapshot_format.name)
    std::erase_if(identity, [](const auto& entry) { return is_among(changeable_in_caves, entry.first); });
  return identity;
}

std::string how_foreign(const Record& facts, const Record& identity) {
  if (facts.empty() || identity.empty()) return "";
  const bool both_named = lookup(facts, "run_id") != Value() && lookup(identity, "run_id") != Value();
  if (both_named && lookup(facts, "run_id") == lookup(identity, "run_id")) return "";
  for (const Record* names : {&identity, &facts}) {
    for (const auto& entry : *names) {
      const std::string& name = entry.first;
      const std::string own = to_text(lookup(facts, name));
      const std::string usual = to_text(lookup(identity, name));
      if (own == usual || name == "run_id" || is_among(changeable, name)) continue;
      if (was_steered(facts, name) || was_steered(identity, name)) continue;
      if ((own.empty() || usual.empty()) && !is_among(stored_if_set, name)) continue;
      return phrase("its {} is {}, not {}", named(name), own.empty() ? "not set" : own,
                    usual.empty() ? "unset" : usual);
    }
  }
  return both_named ? "it was started separately from this one" : "";
}

void require_same_run(const Record& facts, const Record& identity) {
  if (const std::string how = how_foreign(facts, identity); !how.empty())
    throw Unsupported(phrase("belongs to another run: {}; move it out of the folder", how));
}

}  // namespace doline
