#include "run/cave/output_names.hpp"

#include <map>
#include <optional>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"

namespace doline {
namespace {

struct Slot {
  std::size_t at;
  std::size_t length;
  std::size_t digits;
};

std::optional<Slot> number_slot(std::string_view pattern, std::int64_t count) {
  if (const auto at = pattern.rfind("{}"); at != std::string_view::npos)
    return Slot{at, 2, std::to_string(count).size()};
  const auto at = pattern.rfind('%');
  if (at == std::string_view::npos || count == 1) return std::nullopt;
  const std::string_view rest = pattern.substr(at + 1);
  if (rest.starts_with('d')) return Slot{at, 2, 1};
  if (rest.size() < 3 || rest[0] != '0' || rest[1] < '1' || rest[1] > '9' || rest[2] != 'd') return std::nullopt;
  return Slot{at, 4, static_cast<std::size_t>(rest[1] - '0')};
}

}  // namespace

std::string numbered_name(const std::string& pattern, std::int64_t number, std::int64_t count) {
  if (const auto slot = number_slot(pattern, count)) {
    return std::string(pattern).replace(slot->at, slot->length, fmt::format("{:0{}}", number, slot->digits));
  }
  if (count == 1) return pattern;
  const std::size_t stem = pattern.size() - Path(pattern).extension().string().size();
  return numbered_name(std::string(pattern).insert(stem, "-{}"), number, count);
}

bool has_number_slot(const std::string& pattern, std::int64_t count) { return number_slot(pattern, count).has_value(); }

Path tileset_of(const std::string& pattern, std::int64_t number, const CavePlan& plan) {
  if (!plan.output.tileset.empty()) return plan.output.tileset;
  const Path map = numbered_name(pattern, number, plan.count());
  if (plan.count() == 1) return tileset_path(map, plan.output.autotile);
  std::string stem = Path(pattern).stem().string();
  if (const auto slot = number_slot(stem, plan.count())) {
    stem.erase(slot->at, slot->length);
    // The number takes one separator with it.
    const std::size_t beside = slot->at == 0 ? 0 : slot->at - 1;
    if (stem.find_first_of("-_. ", beside) == beside) stem.erase(beside, 1);
  }
  return tileset_path(map.parent_path() / ((stem.empty() ? "cave" : stem) + ".tmx"), plan.output.autotile);
}

void require_apart(const std::vector<std::string>& patterns, const std::vector<std::string>& others,
                   const CavePlan& plan) {
  struct Writer {
    const std::string* output;
    bool of_tileset;
  };
  // Following links costs system calls, which a million names cannot afford.
  const auto place_of = [&, folder = std::filesystem::current_path()](const Path& name) {
    std::error_code error;
    const Path real = plan.count() <= 1000 ? std::filesystem::weakly_canonical(folder / name, error) : Path();
    return (real.empty() ? (folder / name).lexically_normal() : real).string();
  };
  std::map<std::string, Writer> writers;
  const auto claim = [&](const Path& name, Writer writer) {
    const Writer first = writers.emplace(place_of(name), writer).first->second;
    const bool alike =
        first.of_tileset == writer.of_tileset &&
        (writer.of_tileset || place_of(*first.output) == place_of(*writer.output) || first.output == writer.output);
    if (alike && extension_of(*first.output) == extension_of(*writer.output)) return;
    const auto title = [](Writer of) {
      return fmt::format("{}{}", of.of_tileset ? "the tileset of " : "", *of.output);
    };
    refuse("{} and {} would both be written to {}; rename one of them", title(first), title(writer), name.string());
  };
  std::vector<NamedInput> materials;
  if (!plan.steps.mask.empty()) materials.push_back(input_of(key::mask, plan.steps.mask));
  for (const StampOrder& stamp : plan.steps.stamps) materials.push_back(input_of(key::stamp, stamp.name));
  if (plan.noise() != nullptr && !plan.noise()->fill_map.empty())
    materials.push_back(input_of(key::fill_map, plan.noise()->fill_map));
  const std::int64_t count = patterns.size() + others.size() > 1 || !materials.empty() ? plan.count() : 1;
  for (const std::string& pattern : patterns) {
    for (std::int64_t number = 1; number <= count; ++number) {
      const std::string name = numbered_name(pattern, number, plan.count());
      require_spared({name}, materials);
      claim(name, {&pattern, false});
      if (extension_of(name) == ".tmx") claim(tileset_of(pattern, number, plan), {&pattern, true});
    }
  }
  for (const std::string& output : others) claim(output, {&output, false});
  for (const std::string& output : others) require_spared({output}, materials);
  if (plan.file() != nullptr) materials.push_back(input_of(key::input, plan.file()->path));
  for (const auto& [role, source] : materials) {
    const auto found = writers.find(place_of(source));
    if (found != writers.end() && found->second.of_tileset)
      refuse("the tileset of {} would be written over {}; rename one of them", *found->second.output, source);
  }
}

}  // namespace doline
