#include "kernels/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <optional>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

using std::from_chars;

#if defined(__EMSCRIPTEN__) && _LIBCPP_VERSION < 200000
/// That library cannot read a double. It has only the C locale, so strtod does the same. The text ends in a NUL.
std::from_chars_result from_chars(const char* text, const char* /*end*/, double& value) {
  char* stop = nullptr;
  value = std::strtod(text, &stop);
  return {stop, stop == text ? std::errc::invalid_argument : std::errc{}};
}
#endif

template <class Number>
std::optional<Number> read_number(std::string_view text) {
  std::string digits(trim(text));
  std::erase(digits, '_');
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
  Number value{};
  const char* end = digits.data() + digits.size();
  const auto result = from_chars(digits.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

struct Character {
  std::string_view bytes;
  char32_t code;  ///< Beyond Unicode for a byte that is not UTF-8.
};

Character decode_first(std::string_view text) {
  constexpr char32_t broken = 0x110000;
  if (static_cast<unsigned char>(text[0]) < 0x80) return {text.substr(0, 1), static_cast<char32_t>(text[0])};
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const std::u8string bytes(text.begin(), text.begin() + std::min<std::size_t>(text.size(), 4));
  std::mbstate_t state{};
  const char8_t* read = nullptr;
  std::array<char32_t, 1> code{};
  char32_t* written = nullptr;
  utf8.in(state, bytes.data(), bytes.data() + bytes.size(), read, code.data(), code.data() + 1, written);
  if (written == code.data() || (code[0] >= 0xd800 && code[0] <= 0xdfff)) return {text.substr(0, 1), broken};
  return {text.substr(0, static_cast<std::size_t>(read - bytes.data())), code[0]};
}

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
}

/// Spaces without width, and marks of direction.
bool is_invisible(char32_t code) {
  return (code >= 0x200b && code <= 0x200f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2060 && code <= 0x2069) || code == 0xfeff;
}

/// Slurm's M:S, H:M:S, D-H, D-H:M and D-H:M:S. It gives 0 for any other text.
double clock_seconds(std::string_view text) {
  const std::size_t dash = text.find('-');
  const bool has_days = dash != std::string_view::npos;
  const auto parts = split(text.substr(has_days ? dash + 1 : 0), ':');
  std::optional<double> total = has_days ? read_number<double>(text.substr(0, dash)) : 0;
  if (!total || parts.size() > 3) return 0;
  *total *= 86400;
  double unit = has_days || parts.size() == 3 ? 3600 : 60;
  for (const std::string_view part : parts) {
    const auto amount = read_number<std::uint64_t>(part);
    if (!amount) return 0;
    *total += unit * static_cast<double>(*amount);
    unit /= 60;
  }
  return *total;
}

/// "1h30m", or a bare number of seconds. It gives 0 for any other text.
double lettered_seconds(std::string_view text) {
  constexpr std::string_view units = "smhd";
  constexpr std::array<double, 4> unit_seconds{1, 60, 3600, 86400};
  double total = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto end = rest.find_first_of(units);
    const auto amount = read_number<double>(rest.substr(0, end));
    const bool bare = end == std::string_view::npos;
    if (!amount || !(*amount >= 0) || (bare && rest.size() != text.size())) return 0;
    total += *amount * (bare ? 1 : unit_seconds.at(units.find(rest[end])));
    rest.remove_prefix(bare ? rest.size() : end + 1);
  }
  return total;
}

bool is_share(double number) { return number >= 0 && number <= 1; }

[[noreturn]] void refuse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  refuse("{} is not a whole number from {} to {}", in_quotes(text), least, most);
}

[[noreturn]] void refuse_share(std::string_view text) {
  refuse("{} is not a fraction from 0 to 1; write it as 0.4 or 40%", in_quotes(text));
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const auto end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string_view first_character(std::string_view text) { return text.empty() ? text : decode_first(text).bytes; }

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [bytes, code] = decode_first(text);
    for (const char c : bytes)
      result += is_control(code) ? fmt::format("\\x{:02x}", static_cast<unsigned char>(c)) : std::string(1, c);
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  constexpr int longest = 48;
  std::string result = "'";
  for (int count = 0; count < longest && !text.empty(); ++count) {
    const auto [bytes, code] = decode_first(text);
    result += is_invisible(code) ? fmt::format("\\u{:04x}", static_cast<unsigned>(code)) : printable(bytes);
    text.remove_prefix(bytes.size());
  }
  return result + (text.empty() ? "'" : "...'");
}

std::string shell_word(std::string_view text) {
  if (!text.empty() &&
      lower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-+.,:/%") == std::string::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  auto value = read_number<std::int64_t>(text);
  if (!value && text.find_first_of("eE") != std::string_view::npos) {
    const auto real = read_number<double>(text);
    if (real && std::abs(*real) <= 0x1p53 && *real == std::floor(*real)) value = static_cast<std::int64_t>(*real);
  }
  if (!value || *value < least || *value > most) refuse_integer(text, least, most);
  return *value;
}

std::uint64_t parse_unsigned(std::string_view text) {
  const auto value = read_number<std::uint64_t>(text);
  if (!value) refuse("{} is not a whole number from 0 to {}", in_quotes(text), UINT64_MAX);
  return *value;
}

double parse_share(std::string_view text) {
  text = trim(text);
  // An exponent, not a division, so that 47% is rounded exactly as 0.47 is.
  const auto value = text.ends_with('%')
                         ? read_number<double>(std::string(trim(text.substr(0, text.size() - 1))) + "e-2")
                         : read_number<double>(text);
  if (!value || !is_share(*value)) refuse_share(text);
  return *value + 0.0;  // -0 becomes 0
}

void require_between(std::int64_t number, std::int64_t least, std::int64_t most) {
  if (number < least || number > most) refuse_integer(std::to_string(number), least, most);
}

void require_share(double number) {
  if (!is_share(number)) refuse_share(fmt::to_string(number));
}

bool is_clock_time(std::string_view text) {
  return text.find_first_not_of("0123456789:-") == std::string_view::npos &&
         text.find_first_of(":-") != std::string_view::npos;
}

double parse_seconds(std::string_view text) {
  const std::string lowered = lower(trim(text));
  const double total = is_clock_time(lowered) ? clock_seconds(lowered) : lettered_seconds(lowered);
  if (!(total > 0 && total < 1e9))
    refuse("{} is not a length of time; write it as 90s, 15m, 8h, 2d or 1-12:00:00", in_quotes(text));
  return total;
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 || bytes >= 100 ? 0 : 1, units.at(unit));
}

std::string format_seconds(double seconds) {
  if (seconds < 1) return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 1 : 0);
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.1f} min", seconds / 60);
  if (seconds < 172800) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.1f} days", seconds / 86400);
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size()))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

bool Lines::next(std::string_view& line) {
  while (!rest_.empty()) {
    // In pieces, or each line of a file without one of the two would search all the rest for it.
    constexpr std::size_t piece = 512;
    std::size_t end = 0;
    for (std::size_t length = piece; length == piece; end += length) {
      const std::string_view part = rest_.substr(end, piece);
      length = std::min({part.find('\n'), part.find('\r'), part.size()});
    }
    line = trim(rest_.substr(0, end));
    rest_.remove_prefix(end);
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (++number_ % 64 == 0) stop_if_interrupted();
    if (!line.empty()) return true;
  }
  return false;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower(trim(text)));
  if (found == choices.end()) refuse("{} is not known; use {}", in_quotes(text), one_of(choices));
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace doline
