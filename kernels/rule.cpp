#include "kernels/rule.hpp"

#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// Takes the leading digits 0..8 off `text`, as a set.
std::uint16_t take_counts(std::string_view& text) {
  unsigned counts = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '8'; text.remove_prefix(1)) counts |= 1U << (text[0] - '0');
  return static_cast<std::uint16_t>(counts);
}

bool take_letter(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<Rule> read_counts(std::string_view text) {
  const bool birth_first = take_letter(text, 'b');
  const bool lettered = birth_first || take_letter(text, 's');
  const std::uint16_t first = take_counts(text);
  const bool slash = take_letter(text, '/');
  if (lettered ? !take_letter(text, birth_first ? 's' : 'b') : !slash) return std::nullopt;
  const std::uint16_t second = take_counts(text);
  if (!text.empty()) return std::nullopt;
  return birth_first ? Rule{first, second} : Rule{second, first};
}

std::optional<RuleAndFill> read_threshold(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const auto parts = split(text, ',');
  const auto is_count = [](std::string_view part) { return part.size() == 1 && part[0] >= '0' && part[0] <= '8'; };
  if (parts.size() < 2 || parts.size() > 3 || !is_count(parts[0]) || !is_count(parts[1])) return std::nullopt;
  RuleAndFill result{threshold_rule(parts[0][0] - '0', parts[1][0] - '0')};
  if (parts.size() == 3) result.fill = parse_share(parts[2]);
  return result;
}

}  // namespace

std::optional<Threshold> as_threshold(Rule rule) {
  const int most = rule.lattice.neighbours();
  const Threshold guess{most + 1 - std::popcount(rule.survival), most - std::popcount(rule.birth)};
  if (guess.d < 0 || guess.d > most || guess.b < 0 || threshold_rule(guess.d, guess.b) != rule) return std::nullopt;
  return guess;
}

RuleAndFill parse_rule_and_fill(std::string_view text) {
  const std::string lowered = lower(trim(text));
  if (lowered == "life") return {life};
  if (const auto rule = read_counts(lowered)) return {*rule};
  if (const auto rule = read_threshold(lowered)) return *rule;
  refuse(
      "{} is not a rule that doline runs: only totalistic two-state rules on 8 neighbours are supported; write D,B as "
      "in 3,4, or B/S as in B3/S23, with counts from 0 to 8",
      in_quotes(text));
}

Rule parse_rule(std::string_view text) {
  const RuleAndFill parsed = parse_rule_and_fill(text);
  if (parsed.fill) refuse("{} includes a fill, which has no meaning here; write only D,B", in_quotes(text));
  return parsed.rule;
}

std::string to_string(Rule rule) {
  const auto digits = [&](unsigned counts) {
    std::string text;
    for (int n = 0; n <= rule.lattice.neighbours(); ++n) {
      if (((counts >> n) & 1) != 0) text += static_cast<char>('0' + n);
    }
    return text;
  };
  return fmt::format("B{}/S{}", digits(rule.birth), digits(rule.survival));
}

}  // namespace doline
