#include "settings/layers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include <span>
#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

/// A switch that is turned off asks for nothing, so it conflicts with nothing.
bool asks_for(const Layer& layer, const Setting& setting) {
  const auto found = layer.find(setting.name);
  if (found == layer.end()) return false;
  const Written& written = found->second;
  return setting.type != ValueType::toggle || blame(written.place, [&] { return parse_switch(written.values.back()); });
}

/// Leaves in the layers only the later of two alternatives.
void choose_between(const Setting& one, const Setting& other, const std::string& conflict, std::vector<Layer>& layers) {
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    const bool has_one = asks_for(*layer, one);
    const bool has_other = asks_for(*layer, other);
    if (has_one && has_other && !conflict.empty())
      refuse("{} cannot be used with {}, since {}", named(one.name), named(other.name), marked(conflict));
    for (auto earlier = layer + 1; earlier != layers.rend(); ++earlier) {
      if (has_one) earlier->erase(other.name);
      if (has_other) earlier->erase(one.name);
    }
  }
}

/// An earlier value is not even read, so it cannot have side effects.
void keep_only_last(const Setting& setting, std::vector<Layer>& layers) {
  bool overridden = false;
  for (std::size_t i = layers.size(); i-- > 0;) {
    if (overridden) layers[i].erase(setting.name);
    overridden = overridden || layers[i].contains(setting.name);
  }
}

void apply_entry(const Setting& setting, const Layer& layer, Given& given) {
  const auto found = layer.find(setting.name);
  if (found == layer.end()) return;
  blame(found->second.place, [&] { setting.assign(found->second.values); });
  given.add(setting.name);
}

bool mentions_any(const Layer& layer, const std::vector<Key>& keys) {
  return std::ranges::any_of(keys, [&](Key key) { return layer.contains(key.name()); });
}

/// For a setting with conditions, once those that it depends on are set.
void apply_if_it_applies(const Setting& setting, std::span<const Layer> layers, Inapplicable inapplicable,
                         Given& given) {
  const auto mentions = [&](const Layer& layer) { return layer.contains(setting.name); };
  const auto last = std::find_if(layers.rbegin(), layers.rend(), mentions);
  if (last == layers.rend()) return;
  const Condition* unmet = asks_for(*last, setting) ? setting.unmet(given) : nullptr;
  if (unmet == nullptr && !setting.is_preset) apply_entry(setting, *last, given);
  if (unmet == nullptr) return;

  const auto is_cause = [&](const Layer& later) { return mentions_any(later, unmet->depends_on); };
  if (inapplicable == Inapplicable::refuse && std::none_of(layers.rbegin(), last, is_cause))
    refuse("{} {}", last->at(setting.name).place, marked(unmet->otherwise));
}

}  // namespace

Given apply_layers(const Settings& settings, std::vector<Layer> layers, Inapplicable inapplicable) {
  for (const Setting& setting : settings) {
    for (const auto& [key, conflict] : setting.alternatives) {
      if (const Setting* other = find_setting(settings, key.name())) choose_between(setting, *other, conflict, layers);
    }
  }
  for (const Setting& setting : settings) keep_only_last(setting, layers);
  Given given;
  for (const bool presets : {true, false}) {
    for (const Layer& layer : layers) {
      for (const Setting& setting : settings) {
        if (presets ? setting.is_preset : !setting.is_preset && setting.conditions.empty())
          apply_entry(setting, layer, given);
      }
    }
  }
  for (const Setting& setting : settings) {
    if (!setting.conditions.empty()) apply_if_it_applies(setting, layers, inapplicable, given);
    if (setting.draw && !given.contains(setting.name)) setting.draw();
  }
  return given;
}

Setting deferred(Setting setting, Layer& layer) {
  const std::string name = setting.name;
  const bool repeats = setting.repeats();
  setting.default_text = default_of(setting);
  setting.set = [&layer, name, repeats](std::string_view text) {
    if (!repeats) layer.erase(name);
    layer.try_emplace(name, Written{named(name), {}}).first->second.values.emplace_back(text);
  };
  setting.get = [&layer, name, repeats] {
    const auto found = layer.find(name);
    if (found == layer.end()) return Value();
    return repeats ? Value(found->second.values) : Value(found->second.values.back());
  };
  if (repeats) setting.clear = [&layer, name] { layer.erase(name); };
  setting.check = setting.draw = nullptr;
  setting.conditions.clear();
  setting.former = {};
  return setting;
}

std::vector<std::string> values_of_list(const Setting& setting, const std::vector<std::string>& items) {
  const auto is_number = [](const std::string& item) {
    return item.find_first_not_of("0123456789.") == std::string::npos;
  };
  const bool numbers = !items.empty() && std::ranges::all_of(items, is_number);
  if (setting.repeats() && !(numbers && setting.type == ValueType::rule)) return items;
  return {fmt::format("{}", fmt::join(items, numbers && setting.type == ValueType::size ? "x" : ","))};
}

const Setting* find_setting(const Settings& settings, std::string_view name) {
  const auto found = std::ranges::find_if(settings, [&](const Setting& setting) { return setting.name == name; });
  return found == settings.end() ? nullptr : &*found;
}

std::vector<std::string> names_of(const Settings& settings) {
  std::vector<std::string> names;
  for (const Setting& setting : settings) names.push_back(setting.name);
  return names;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices, std::string_view otherwise) {
  const auto distance = [&](const std::string& choice) { return edit_distance(lower(word), choice); };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest == choices.end() || distance(*nearest) > 2) return std::string(otherwise);
  return fmt::format("did you mean {}?", *nearest);
}

}  // namespace doline
