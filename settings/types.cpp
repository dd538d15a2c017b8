#include "settings/types.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

std::string_view checked_text(std::string_view text) {
  if (text.empty()) refuse("the value is empty");
  if (text.find('\0') != std::string_view::npos)
    refuse("{} contains a NUL character, which is not allowed in a name", in_quotes(text));
  return text;
}

}  // namespace

bool parse_switch(std::string_view text) {
  return text == "1" || (text != "0" && parse_choice(text, {"true", "false"}) == 0);
}

Setting switch_setting(SettingName name, bool& field, std::string help) {
  return {std::move(name),
          ValueType::toggle,
          "",
          std::move(help),
          [&field](std::string_view text) { field = parse_switch(text); },
          [&field] { return Value(field); }};
}

Setting share_setting(SettingName name, double& field, std::string help, double most) {
  const auto checked = [most](double share) {
    require_share(share);
    if (share > most) refuse("'{}' is more than {}", share, most);
    return share;
  };
  return {std::move(name),
          ValueType::share,
          "SHARE",
          std::move(help),
          [=, &field](std::string_view text) { field = checked(parse_share(text)); },
          [&field] { return Value(field); },
          [=, &field] { checked(field); }};
}

Setting share_setting(SettingName name, std::optional<double>& field, std::string help) {
  return {std::move(name),
          ValueType::share,
          "SHARE",
          std::move(help),
          [&field](std::string_view text) { field = parse_share(text); },
          [&field] { return field ? Value(*field) : Value(); },
          [&field] { require_share(field.value_or(0)); }};
}

Setting time_setting(SettingName name, double& field, std::string help) {
  return {std::move(name),
          ValueType::time,
          "TIME",
          std::move(help),
          [&field](std::string_view text) { field = parse_seconds(text); },
          [&field] { return field > 0 ? Value(fmt::format("{}s", field)) : Value(); }};
}

Setting size_setting(SettingName name, Extent& field, void (*check)(Extent), std::string help) {
  return {std::move(name),
          ValueType::size,
          "WxH",
          std::move(help),
          [&field, check](std::string_view text) {
            field = parse_extent(text);
            check(field);
          },
          [&field] { return Value(to_string(field)); },
          [&field, check] { check(field); }};
}

Setting point_setting(SettingName name, std::string placeholder, std::optional<Point>& field, std::int64_t limit,
                      std::string help) {
  return {std::move(name),
          ValueType::point,
          std::move(placeholder),
          std::move(help),
          [&field, limit](std::string_view text) { field = parse_point(text, limit); },
          [&field] { return field ? Value(to_string(*field)) : Value(); },
          [&field, limit] { check_point(field.value_or(Point()), limit); }};
}

Setting text_setting(SettingName name, std::string placeholder, std::string& field, std::string help) {
  return {std::move(name),
          ValueType::text,
          std::move(placeholder),
          std::move(help),
          [&field](std::string_view text) { field = checked_text(text); },
          [&field] { return field.empty() ? Value() : Value(field); }};
}

Setting path_setting(SettingName name, std::string placeholder, std::string& field, std::string help) {
  Setting setting = text_setting(std::move(name), std::move(placeholder), field, std::move(help));
  setting.type = ValueType::path;
  return setting;
}

Setting list_setting(SettingName name, ValueType type, std::string placeholder, std::vector<std::string>& field,
                     std::string help) {
  return {.name = std::move(name),
          .type = type,
          .placeholder = std::move(placeholder),
          .help = std::move(help),
          .set = [&field](std::string_view text) { field.emplace_back(checked_text(text)); },
          .get = [&field] { return Value(field); },
          .clear = [&field] { field.clear(); }};
}

Setting output_setting(std::vector<std::string>& field, std::string help) {
  return list_setting(key::output, ValueType::path, "FILE", field, std::move(help)).common().may_change_on_resume();
}

Setting seed_setting(Seed& field) {
  return {.name = key::seed,
          .type = ValueType::integer,
          .placeholder = "N",
          .help = "The same seed always gives the same result",
          .set = [&field](std::string_view text) { field = parse_unsigned(text); },
          .get = [&field] { return Value(field); },
          .draw = [&field] { field = fresh_seed(); },
          .is_common = true,
          .default_text = "random, and reported",
          .on_resume = OnResume::stored_if_absent};
}

Setting word_setting(SettingName name, const std::vector<std::string>& choices, std::string help,
                     std::function<void(std::size_t)> choose, std::function<Value()> get) {
  return {.name = std::move(name),
          .type = ValueType::word,
          .placeholder = fmt::format("{}", fmt::join(choices, "|")),
          .help = std::move(help),
          .set = [choices, choose = std::move(choose)](std::string_view text) { choose(parse_choice(text, choices)); },
          .get = std::move(get),
          .words = choices};
}

Setting preset_setting(SettingName name, const std::vector<std::string>& choices, std::string help,
                       std::function<void(std::size_t)> apply) {
  help += ": " + one_of(choices);
  Setting setting = word_setting(std::move(name), choices, std::move(help), std::move(apply), [] { return Value(); });
  setting.placeholder = "NAME";
  return std::move(setting).preset();
}

}  // namespace doline
