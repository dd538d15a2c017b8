#include "kernels/base/setting.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

std::string_view checked_text(std::string_view text) {
  if (text.empty()) refuse("the value is empty");
  if (text.find('\0') != std::string_view::npos) refuse("{} has a NUL, which no name can hold", in_quotes(text));
  return text;
}

}  // namespace

Settings operator+(Settings left, const Settings& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Setting added_later(Setting setting, Value formerly) {
  setting.formerly = std::move(formerly);
  return setting;
}

std::string flag_of(std::string_view name) {
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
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
  for (const Setting& setting : settings) {
    for (const std::string& text : texts_of(lookup(record, setting.name)))
      blame(setting.name, [&] { setting.set(text); });
  }
}

void restore(const Settings& settings, const Record& stored) {
  Record complete = stored;
  for (const Setting& setting : settings) {
    if (lookup(stored, setting.name) == Value()) assign(complete, setting.name, setting.formerly);
  }
  set_from(settings, complete);
}

void check_ranges(const Settings& settings) {
  for (const Setting& setting : settings) {
    if (setting.check) blame(named(setting.name), setting.check);
  }
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower(trim(text)));
  if (found == choices.end()) refuse("{} is not known; use {}", in_quotes(text), one_of(choices));
  return static_cast<std::size_t>(found - choices.begin());
}

std::string placeholder_of(const std::vector<std::string>& choices) {
  return fmt::format("{}", fmt::join(choices, "|"));
}

Setting switch_setting(std::string name, bool& field, std::string help) {
  return {std::move(name), "", std::move(help),
          [&field](std::string_view text) {
            field = text == "1" || (text != "0" && parse_choice(text, {"true", "false"}) == 0);
          },
          [&field] { return Value(field); }};
}

Setting share_setting(std::string name, double& field, std::string help, double most) {
  const auto checked = [most](double share) {
    require_share(share);
    if (share > most) refuse("'{}' is more than {}", share, most);
    return share;
  };
  return {std::move(name),
          "SHARE",
          std::move(help),
          [=, &field](std::string_view text) { field = checked(parse_share(text)); },
          [&field] { return Value(field); },
          [=, &field] { checked(field); }};
}

Setting share_setting(std::string name, std::optional<double>& field, std::string help) {
  return {std::move(name),
          "SHARE",
          std::move(help),
          [&field](std::string_view text) { field = parse_share(text); },
          [&field] { return field ? Value(*field) : Value(); },
          [&field] { require_share(field.value_or(0)); }};
}

Setting text_setting(std::string name, std::string placeholder, std::string& field, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&field](std::string_view text) { field = checked_text(text); },
          [&field] { return field.empty() ? Value() : Value(field); }};
}

Setting list_setting(std::string name, std::string placeholder, std::vector<std::string>& field, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&field](std::string_view text) { field.emplace_back(checked_text(text)); },
          [&field] { return Value(field); }};
}

Setting seed_setting(std::uint64_t& field) {
  return {"seed", "N", "The same seed always gives the same result [drawn and reported]",
          [&field](std::string_view text) { field = parse_unsigned(text); }, [&field] { return Value(field); }};
}

}  // namespace doline
