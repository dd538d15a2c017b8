#include "run/game/engine.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>

#include "evolve/play/outside.hpp"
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
  fail("answered {}, and not a column and a row", in_quotes(trim(answer)));
}

class Engine {
 public:
  Engine(std::vector<std::string> command, double seconds) : command_(std::move(command)), seconds_(seconds) {}

  Point move(const Board& board, int line) {
    const std::scoped_lock lock(mutex_);
    if (!process_) process_.emplace(command_);
    return parse_answer(process_->ask(position_line(board, line), seconds_));
  }

 private:
  std::vector<std::string> command_;
  double seconds_;
  std::mutex mutex_;
  std::optional<ChildProcess> process_;
};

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
    std::vector<std::string> command = command_words(text.substr(std::min(equals + 1, text.size())));
    if (name.empty() || command.empty()) refuse("`engine`: {} is not NAME=COMMAND", in_quotes(text));
    if (players.contains(name)) refuse("`engine` names {} twice", in_quotes(name));
    if (std::ranges::count(seated, name) == 0)
      refuse("`engine`: {} has no seat; name it as a player too", in_quotes(name));
    const auto engine = std::make_shared<Engine>(std::move(command), request.seconds);
    players[name] = outside_player("the engine " + name, std::bind_front(&Engine::move, engine));
  }
  return players;
}

}  // namespace doline
