#include "kernels/rule.hpp"

#include <algorithm>
#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Reads one rule. Each `read_` function gives nothing unless the text has the shape of its notation.
class RuleReader {
 public:
  RuleReader(std::string_view written, Lattice lattice)
      : written_(written), text_(lower(trim(written))), lattice_(lattice) {}

  RuleAndFill read() {
    if (text_ == "life") return {life, {}, true};
    for (const auto notation : {&RuleReader::read_golly_3d, &RuleReader::read_slashed_3d, &RuleReader::read_wide}) {
      if (const std::optional<Rule> rule = (this->*notation)()) return {*rule, {}, true};
    }
    if (const auto rule = read_digits()) return *rule;
    if (const auto rule = read_threshold()) return *rule;
    if (const auto parts = split(text_, '/'); parts.size() == 3)
      require_two_states(parts[2].substr(parts[2].starts_with('c') || parts[2].starts_with('g') ? 1 : 0));
    refuse_notation();
  }

 private:
  [[noreturn]] void refuse_notation() const {
    refuse(
        "{} is not a rule that doline can run: only totalistic two-state rules are supported; write D,B as in 3,4, or "
        "B/S as in B3/S23, with counts from 0 to 8 on the usual lattice",
        in_quotes(written_));
  }

  static bool is_number(std::string_view text) {
    return !text.empty() && text.size() < 6 && text.find_first_not_of(decimal_digits) == std::string_view::npos;
  }

  [[nodiscard]] int number(std::string_view text) const {
    if (!is_number(text)) refuse_notation();
    return static_cast<int>(parse_integer(text, 0, 99'999));
  }

  void require_two_states(std::string_view states) const {
    if (is_number(states) && number(states) > 2)
      refuse("{} has {} states, but only totalistic two-state rules are supported: a cell is wall or floor",
             in_quotes(written_), states);
  }

  /// `own` is 1 if the number may include the cell itself.
  [[nodiscard]] int count(std::string_view text, int own = 0) const {
    if (number(text) > lattice_.neighbours() + own) {
      refuse("{} counts up to {}, but it is for {}; use counts from 0 to {}", in_quotes(written_), text,
             to_string(lattice_), lattice_.neighbours() + own);
    }
    return number(text);
  }

  /// "4", or "4..7" with that separator.
  [[nodiscard]] std::pair<int, int> range(std::string_view text, std::string_view separator, int own = 0) const {
    const std::size_t at = text.find(separator);
    const int least = count(text.substr(0, at), own);
    const int most = at == std::string_view::npos ? least : count(text.substr(at + separator.size()), own);
    if (most < least) refuse("{} has a range that is reversed; write the lower end first", in_quotes(written_));
    return {least, most};
  }

  static std::uint32_t bits_of(int least, int most) { return least > most ? 0 : (2U << most) - (1U << least); }

  [[nodiscard]] std::uint32_t ranges(std::string_view text, std::string_view separator) const {
    std::uint32_t bits = 0;
    for (const std::string_view item : text.empty() ? std::vector<std::string_view>() : split(text, ',')) {
      const auto [least, most] = range(item, separator);
      bits |= bits_of(least, most);
    }
    return bits;
  }

  /// "3D" survivals / births, and F for the six faces.
  std::optional<Rule> read_golly_3d() {
    if (!text_.starts_with("3d")) return std::nullopt;
    std::string_view rest = std::string_view(text_).substr(2);
    if (rest.find_first_of("ceh") == rest.size() - 1 && !rest.empty())
      refuse("{} is for corners, edges or hexahedra; in 3D doline has all 26 neighbours, or the 6 faces (F)",
             in_quotes(written_));
    const bool faces = rest.ends_with('f');
    if (faces || rest.ends_with('m')) rest.remove_suffix(1);
    const auto parts = split(rest, '/');
    if (parts.size() != 2) refuse_notation();
    lattice_ = Lattice(faces ? Neighborhood::von_neumann : Neighborhood::moore, 1, 3);
    return Rule{ranges(parts[1], ".."), ranges(parts[0], ".."), lattice_};
  }

  /// Survivals / births / states / neighbourhood.
  std::optional<Rule> read_slashed_3d() {
    const auto parts = split(text_, '/');
    if (parts.size() != 4 || (parts[3] != "m" && parts[3] != "n" && parts[3] != "vn")) return std::nullopt;
    require_two_states(parts[2]);
    if (parts[2] != "2") refuse_notation();
    lattice_ = Lattice(parts[3] == "m" ? Neighborhood::moore : Neighborhood::von_neumann, 1, 3);
    return Rule{ranges(parts[1], "-"), ranges(parts[0], "-"), lattice_};
  }

  /// Larger than Life: radius, states, whether the middle cell counts, survivals, births and neighbourhood.
  std::optional<Rule> read_wide() {
    std::vector<std::string_view> parts = split(text_, ',');
    if (parts.size() == 5) parts.emplace_back("nm");
    if (parts.size() != 6) return std::nullopt;
    for (std::size_t i = 0; const char letter : std::string_view("rcmsbn")) {
      if (!parts[i].starts_with(letter)) return std::nullopt;
      parts[i++].remove_prefix(1);
    }
    require_two_states(parts[1]);
    if (!is_number(parts[1]) || number(parts[2]) > 1) refuse_notation();
    if (number(parts[0]) < 1 || number(parts[0]) > max_radius)
      refuse("{} has a radius of {}; doline has those from 1 to {}", in_quotes(written_), parts[0], max_radius);
    if (parts[5] != "m" && parts[5] != "n")
      refuse("{} has a neighbourhood that doline lacks; use NM for the square, or NN for the diamond",
             in_quotes(written_));
    lattice_ = Lattice(parts[5] == "m" ? Neighborhood::moore : Neighborhood::von_neumann, number(parts[0]));
    const int own = number(parts[2]);
    const auto of_neighbours = [&](std::string_view text, int less) {
      const auto [first, last] = range(text, "..", 1);
      const int least = std::max(first - less, 0);
      const int most = std::min(last - less, lattice_.neighbours());
      return least > most ? CountRange()
                          : CountRange{static_cast<std::uint16_t>(least), static_cast<std::uint16_t>(most)};
    };
    const CountRange survival = of_neighbours(parts[3], own);
    const CountRange birth = of_neighbours(parts[4], 0);
    if (lattice_.is_wide()) return Rule{0, 0, lattice_, birth, survival};
    return Rule{bits_of(birth.least, birth.most), bits_of(survival.least, survival.most), lattice_};
  }

  /// A digit for each count: B3/S23, S23/B3 or 23/3, and then H for hexagons or V for four neighbours.
  std::optional<RuleAndFill> read_digits() {
    std::string_view rest = text_;
    const auto take = [&](char letter) {
      const bool there = rest.starts_with(letter);
      if (there) rest.remove_prefix(1);
      return there;
    };
    const auto take_digits = [&] {
      const std::string_view digits = rest.substr(0, rest.find_first_not_of("012345678"));
      rest.remove_prefix(digits.size());
      return digits;
    };
    const bool birth_first = take('b');
    const bool lettered = birth_first || take('s');
    const std::string_view first = take_digits();
    const bool slash = take('/');
    if (lettered ? !take(birth_first ? 's' : 'b') : !slash) return std::nullopt;
    const std::string_view second = take_digits();
    if (!rest.empty() && rest != "h" && rest != "v") return std::nullopt;
    if (!rest.empty()) lattice_ = Lattice(rest == "h" ? Neighborhood::hex : Neighborhood::von_neumann);
    if (lattice_.neighbours() > 8 || lattice_.is_wide()) {
      refuse("{} has a digit for each count, but it is for {}; write D,B, or a rule such as {}", in_quotes(written_),
             to_string(lattice_),
             to_string(threshold_rule(lattice_.neighbours() / 2, lattice_.neighbours() / 2, lattice_)));
    }
    const auto bits = [&](std::string_view digits) {
      std::uint32_t counts = 0;
      for (const char& digit : digits) counts |= 1U << count({&digit, 1});
      return counts;
    };
    return RuleAndFill{
        {bits(birth_first ? first : second), bits(birth_first ? second : first), lattice_}, {}, !rest.empty()};
  }

  std::optional<RuleAndFill> read_threshold() {
    std::string_view text = text_;
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    const auto parts = split(text, ',');
    if (parts.size() < 2 || parts.size() > 3 || !is_number(parts[0]) || !is_number(parts[1])) return std::nullopt;
    RuleAndFill result{threshold_rule(count(parts[0]), count(parts[1]), lattice_)};
    if (parts.size() == 3) result.fill = parse_share(parts[2]);
    return result;
  }

  std::string_view written_;
  std::string text_;
  Lattice lattice_;
};

std::string digits_of(std::uint32_t counts) {
  std::string text;
  for (; counts != 0; counts &= counts - 1) text += std::to_string(std::countr_zero(counts));
  return text;
}

/// As "4,5,9..12".
std::string ranges_of(std::uint32_t counts) {
  std::string text;
  while (counts != 0) {
    const int least = std::countr_zero(counts);
    const int run = std::countr_one(counts >> least);
    const int most = run > 2 ? least + run - 1 : least;
    text += fmt::format("{}{}{}", text.empty() ? "" : ",", least, most > least ? fmt::format("..{}", most) : "");
    counts &= ~((2U << most) - 1);
  }
  return text;
}

/// With the middle cell counted, an empty range can be written as a count that no such cell has.
std::string wide_name(Rule rule) {
  const int cells = rule.lattice.neighbours() + 1;
  const CountRange survival = rule.wide_survival;
  const CountRange birth = rule.wide_birth;
  const bool never_stays = survival.least > survival.most;
  const bool never_born = birth.least > birth.most;
  return fmt::format("R{},C0,M1,S{}..{},B{}..{},N{}", rule.lattice.radius(), never_stays ? 0 : survival.least + 1,
                     never_stays ? 0 : survival.most + 1, never_born ? cells : birth.least,
                     never_born || birth.most == cells - 1 ? cells : birth.most,
                     rule.lattice.neighborhood() == Neighborhood::moore ? 'M' : 'N');
}

}  // namespace

std::optional<Threshold> as_threshold(Rule rule) {
  const auto size = [&](std::uint32_t bits, CountRange range) {
    return rule.lattice.is_wide() ? range.most - range.least + 1 : std::popcount(bits);
  };
  const int most = rule.lattice.neighbours();
  const Threshold guess{most + 1 - size(rule.survival, rule.wide_survival), most - size(rule.birth, rule.wide_birth)};
  if (guess.d < 0 || guess.d > most || guess.b < 0 || threshold_rule(guess.d, guess.b, rule.lattice) != rule)
    return std::nullopt;
  return guess;
}

RuleAndFill parse_rule_and_fill(std::string_view text, Lattice lattice) { return RuleReader(text, lattice).read(); }

Rule parse_rule(std::string_view text, Lattice lattice) {
  const RuleAndFill parsed = parse_rule_and_fill(text, lattice);
  if (parsed.fill) refuse("{} includes a fill, which does not apply here; write only D,B", in_quotes(text));
  return parsed.rule;
}

std::string to_string(Rule rule) {
  const Lattice lattice = rule.lattice;
  const bool moore = lattice.neighborhood() == Neighborhood::moore;
  if (lattice.is_wide()) return wide_name(rule);
  if (lattice.is_3d())
    return fmt::format("3D{}/{}{}", ranges_of(rule.survival), ranges_of(rule.birth), moore ? "" : "F");
  return fmt::format("B{}/S{}{}", digits_of(rule.birth), digits_of(rule.survival),
                     moore              ? ""
                     : lattice.is_hex() ? "H"
                                        : "V");
}

}  // namespace doline
