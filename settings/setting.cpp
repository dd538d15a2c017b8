#include "settings/setting.hpp"

#include <algorithm>
#include <stdexcept>

#include "kernels/base/refuse.hpp"

namespace doline {

std::string named(Key key) { return named(key.name()); }

Setting Setting::common() && {
  is_common = true;
  return std::move(*this);
}

Setting Setting::by_default(std::string text) && {
  default_text = std::move(text);
  return std::move(*this);
}

Setting Setting::preset() && {
  is_preset = true;
  return std::move(*this);
}

Setting Setting::steerable() && {
  on_resume = OnResume::steerable;
  return std::move(*this);
}

Setting Setting::may_change_on_resume() && {
  on_resume = OnResume::may_change;
  return std::move(*this);
}

Setting Setting::formerly(Value value) && {
  former = std::move(value);
  return std::move(*this);
}

Setting Setting::only_if(std::function<bool()> holds, std::vector<Key> depends_on, std::string otherwise) && {
  conditions.push_back({[holds = std::move(holds)](const Given& /*given*/) { return holds(); }, std::move(depends_on),
                        std::move(otherwise)});
  return std::move(*this);
}

Setting Setting::only_with(Key other, std::string_view which_is) && {
  conditions.push_back({[other](const Given& given) { return given.contains(other); },
                        {other},
                        fmt::format("needs `{}`{}{}", other.name(), which_is.empty() ? "" : ", ", which_is)});
  return std::move(*this);
}

Setting Setting::not_with(const std::vector<Key>& others, std::string_view reason) && {
  for (const Key other : others) {
    conditions.push_back({[other](const Given& given) { return !given.contains(other); },
                          {other},
                          fmt::format("cannot be used with `{}`, since {}", other.name(), reason)});
  }
  return std::move(*this);
}

Setting Setting::instead_of(const std::vector<Key>& others, const std::string& conflict) && {
  for (const Key other : others) alternatives.push_back({other, conflict});
  return std::move(*this);
}

const Condition* Setting::unmet(const Given& given) const {
  const auto found = std::ranges::find_if(conditions, [&](const Condition& one) { return !one.holds(given); });
  return found == conditions.end() ? nullptr : &*found;
}

void Setting::assign(const std::vector<std::string>& texts) const {
  if (repeats() && !texts.empty()) clear();
  for (const std::string& text : texts) set(text);
}

Settings operator+(Settings left, const Settings& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Settings in_group(std::string_view heading, Settings settings) {
  for (Setting& setting : settings) {
    if (setting.group.empty()) setting.group = heading;
  }
  return settings;
}

Settings without(Settings settings, std::initializer_list<Key> keys) {
  for (const Key key : keys) std::erase_if(settings, [&](const Setting& setting) { return setting.is(key); });
  return settings;
}

Setting& setting_of(Settings& settings, Key key) {
  const auto found = std::ranges::find_if(settings, [&](const Setting& setting) { return setting.is(key); });
  if (found == settings.end()) throw std::out_of_range(fmt::format("{} is not declared here", key.name()));
  return *found;
}

std::string default_of(const Setting& setting) {
  if (!setting.default_text.empty()) return setting.default_text;
  return setting.type == ValueType::toggle ? "" : to_text(setting.get());
}

Record store(const Settings& settings) {
  Record record;
  for (const Setting& setting : settings) {
    Value value = setting.get();
    if (value != Value() && value != Value(std::vector<std::string>())) record.emplace_back(setting.name, value);
  }
  return record;
}

void set_from(const Settings& settings, const Record& record) {
  for (const bool presets : {true, false}) {
    for (const Setting& setting : settings) {
      if (setting.is_preset == presets)
        blame(setting.name, [&] { setting.assign(texts_of(lookup(record, setting.name))); });
    }
  }
}

void restore(const Settings& settings, const Record& stored) {
  Record complete = stored;
  for (const Setting& setting : settings) {
    if (lookup(stored, setting.name) == Value()) assign(complete, setting.name, setting.former);
  }
  set_from(settings, complete);
}

void check_ranges(const Settings& settings) {
  for (const Setting& setting : settings) {
    if (setting.check) blame(named(setting.name), setting.check);
  }
}

}  // namespace doline
