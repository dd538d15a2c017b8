// Numbers and words to and from text, whatever the locale. Parsers throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace doline {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower(std::string_view text);

/// The trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// "a, b and c", with that last word.
[[nodiscard]] std::string listed(const std::vector<std::string>& items, std::string_view conjunction);
[[nodiscard]] inline std::string one_of(const std::vector<std::string>& choices) { return listed(choices, "or"); }

/// The bytes of the first character in UTF-8, or the first byte if it begins none.
[[nodiscard]] std::string_view first_character(std::string_view text);

/// The text with its control characters and any bytes that are not UTF-8 spelled out, so that it stays on one line and
/// cannot drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// A user's text made fit for a message: in quotes, on one line, and short.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The text as one word of a POSIX shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

/// Reads "1000", "1_000" or "1e3".
[[nodiscard]] std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
[[nodiscard]] std::uint64_t parse_unsigned(std::string_view text);

/// Reads "0.4" or "40%", which give the same number.
[[nodiscard]] double parse_share(std::string_view text);

/// These refuse a number as the parsers above would.
void require_between(std::int64_t number, std::int64_t least, std::int64_t most);
void require_share(double number);

/// Whether it is written as Slurm writes a time: "30:00" or "1-12:00:00".
[[nodiscard]] bool is_clock_time(std::string_view text);

/// Reads those, and "90s", "15m", "8h", "2d" or "1h30m". A bare number is seconds.
[[nodiscard]] double parse_seconds(std::string_view text);

[[nodiscard]] std::string format_bytes(double bytes);
[[nodiscard]] std::string format_seconds(double seconds);

/// "1 step", "7 steps".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// `text` with `to` in place of each `from`.
[[nodiscard]] std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Walks the lines of a text whose lines end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// Sets `line` to the next line that is not blank, trimmed. Returns false at the end.
  bool next(std::string_view& line);

  /// Of the line last returned, from 1.
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::int64_t number_ = 0;
};

/// The position of `text` among `choices`, in any letter case.
[[nodiscard]] std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices);

}  // namespace doline
