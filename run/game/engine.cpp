#include "run/game/engine.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>

#include "evolve/play/outside.hpp"
#include "evolve/table/game_settings.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/child_process.hpp"

namespace doline {
namespace {

/// Spaces part them, except within quotes. Nothing else is special.
std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : command) {
    const bool parts = quote == 0 && (c == ' ' || c == '\t');
    if (!std::exchange(in_word, !parts) && !parts) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (!parts) {
      words.back() += c;
    }
  }
  if (quote != 0) refuse("`engine`: {} has a quote that is not closed", in_quotes(command));
  return words;
}

Point parse_answer(const std::string& answer) {
  const std::string plain = replaced(answer, "\t", " ");
  std::vector<std::string_view> words = split(plain, ' ');
  std::erase(words, "");
  try {
    if (words.size() == 2) return {parse_integer(words[0], -9999, 9999), parse_integer(words[1], -9999, 9999)};
  } catch (const InputError&) {
    words.clear();  // It gets the same message.
  }
  fail("answered {} instead of a column and a row", in_quotes(trim(answer)));
}

/// As "rules board=7x6 line=4 opening=4 diagonals=true gravity=true win=first exact_line=false".
std::string rules_line(Game game) {
  std::string line = "rules";
  for (const auto& [name, value] : store(settings_of(game))) line += fmt::format(" {}={}", name, to_text(value));
  return line;
}

/// It is told more than positions only if it answers its first one with `hello`.
class Engine {
 public:
  Engine(std::vector<std::string> command, double seconds) : command_(std::move(command)), seconds_(seconds) {}

  void begin(const Game& game, bool first) {
    const std::scoped_lock lock(mutex_);
    if (!process_) rules_ = rules_line(game);
    beginning_ = first ? "begin first" : "begin second";
    tell(beginning_);
  }

  Point move(const Board& board, int line) {
    const std::scoped_lock lock(mutex_);
    const bool starts = !process_;
    if (starts) process_.emplace(command_);
    const std::string position = position_line(board, line);
    const std::string answer = process_->ask(position, seconds_);
    if (!starts || lower(trim(answer)) != "hello") return parse_answer(answer);
    has_said_hello_ = true;
    tell(rules_);
    tell(beginning_);
    return parse_answer(process_->ask(position, seconds_));
  }

  void end(int own_points, int other_points) {
    const std::scoped_lock lock(mutex_);
    const char* const outcome = own_points > other_points ? "win" : own_points < other_points ? "loss" : "draw";
    tell(fmt::format("end {} {} {}", outcome, own_points, other_points));
  }

 private:
  void tell(const std::string& line) const {
    if (has_said_hello_) process_.value().tell(line, seconds_);
  }

  std::vector<std::string> command_;
  double seconds_;
  std::mutex mutex_;
  std::optional<ChildProcess> process_;
  bool has_said_hello_ = false;
  std::string rules_;
  std::string beginning_;
};

Player engine_player(const std::string& name, const std::vector<std::string>& command, double seconds) {
  const auto engine = std::make_shared<Engine>(command, seconds);
  return outside_player(name, std::bind_front(&Engine::move, engine),
                        {std::bind_front(&Engine::begin, engine), std::bind_front(&Engine::end, engine),
                         [=] { return engine_player(name, command, seconds); }});
}

}  // namespace

Settings settings_of(EngineRequest& request) {
  return in_group("Engines",
                  {list_setting(key::engine, ValueType::text, "NAME=COMMAND", request.engines,
                                "Let NAME be a player whose moves come from this command. May repeat"),
                   time_setting("engine_time", request.seconds, "The longest that an engine may take for a move")
                       .only_with(key::engine)});
}

std::map<std::string, Player> engine_players(const EngineRequest& request, const std::vector<std::string>& seated) {
  std::map<std::string, Player> players;
  for (const std::string& text : request.engines) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string name = text.substr(0, equals);
    const std::vector<std::string> command = command_words(text.substr(std::min(equals + 1, text.size())));
    if (name.empty() || command.empty()) refuse("`engine`: {} is not NAME=COMMAND", in_quotes(text));
    if (players.contains(name)) refuse("`engine` names {} twice", in_quotes(name));
    if (std::ranges::count(seated, name) == 0)
      refuse("`engine`: {} does not play in the match; also name it as one of the players", in_quotes(name));
    players[name] = engine_player("the engine " + name, command, request.seconds);
  }
  return players;
}

}  // namespace doline
