#include "evolve/program.hpp"

#include <algorithm>
#include <tuple>

#include "evolve/play/kinds.hpp"
#include "evolve/table/game_heading.hpp"
#include "kernels/base/refuse.hpp"
#include "settings/layers.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

/// The words of a line before any comment, in lower case. Commas count as spaces, and `=` binds its neighbours.
std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  bool gap = true;
  for (const char c : lower(line.substr(0, line.find('#')))) {
    if (c == ' ' || c == '\t' || c == ',') {
      gap = words.empty() || !words.back().ends_with('=');
    } else {
      if (gap && (c != '=' || words.empty())) words.emplace_back();
      words.back() += c;
      gap = false;
    }
  }
  return words;
}

std::vector<std::string> program_kind_names() {
  return kind_names([](const PlayerKind& kind) { return kind.as_programs() != nullptr; });
}

/// The fault is in the text, so the message must not be spelled with flags.
Game checked_game(const Game& game) {
  if (!game.arena.empty() && game.arena.size() != game.board)
    refuse("the arena is {0}, but the board is {1}; write board={0}", to_string(game.arena.size()),
           to_string(game.board));
  try {
    std::ignore = resolved(game);
  } catch (const InputError& error) {
    throw InputError(error.what());
  }
  return game;
}

Program parse_heading(const std::vector<std::string>& words) {
  const auto kinds = player_kinds();
  const auto row = std::ranges::find(kinds, words[0], &PlayerKind::name);
  if (row == kinds.end() || (*row)->as_programs() == nullptr)
    refuse("a program starts with its kind, {}, not {}", one_of(program_kind_names()), in_quotes(words[0]));
  Program program{(*row)->id};
  Game game;
  const Settings of_game = heading_settings(game);
  const Settings settings = (*row)->as_programs()->heading_of(program) + of_game;
  bool names_game = false;
  for (const std::string& word : std::span(words).subspan(1)) {
    const auto parts = split(word, '=');
    const Setting* setting = find_setting(settings, parts[0]);
    if (parts.size() != 2 || setting == nullptr) {
      std::vector<std::string> names;
      for (const Setting& known : settings) names.push_back(known.name + '=');
      refuse("{} is not a setting; write {}", in_quotes(word), one_of(names));
    }
    blame(setting->name, [&] { setting->set(parts[1]); });
    names_game = names_game || find_setting(of_game, setting->name) != nullptr;
  }
  if (names_game) program.game = checked_game(game);
  return program;
}

int parse_operand(Kind kind, char letter, const std::string& word, std::int64_t length) {
  const int max_constant = program_kind_of(kind).max_constant;
  const auto number = [&](const char* what, std::int64_t least, std::int64_t most) {
    return static_cast<int>(blame(what, [&] { return parse_integer(word, least, most); }));
  };
  switch (letter) {
    case 'k': return number("the constant", -1 - max_constant, max_constant);
    case 'l': return number("the jump's target", 0, length - 1);
    case 'p': return static_cast<int>(blame("the plane", [&] { return parse_choice(word, plane_names()); }));
    case 'x':
    case 'y': return number("the offset", -max_offset, max_offset);
    default:
      if (word.size() != 2 || word[0] != 'r' || word[1] < '0' || word[1] >= '0' + register_count) {
        refuse("{} is not a register; use r0 to r7", in_quotes(word));
      }
      return word[1] - '0';
  }
}

Instruction parse_instruction(Kind kind, const std::vector<std::string>& words, std::int64_t length) {
  const auto forms = program_kind_of(kind).forms;
  const auto form = std::ranges::find(forms, words[0], &Form::name);
  if (form == forms.end()) {
    std::vector<std::string> names;
    for (const Form& known : forms) names.emplace_back(known.name);
    refuse("{} is not a {} instruction; use {}", in_quotes(words[0]), to_string(kind), one_of(names));
  }
  if (words.size() != 1 + form->operands.size()) {
    refuse("{} takes {}, as in '{}', not {}", form->name, counted(std::ssize(form->operands), "operand"),
           to_string(kind, {form->op, 0, 1, 2}), words.size() - 1);
  }
  Instruction instruction{form->op};
  for (std::size_t i = 0; i < form->operands.size(); ++i) {
    set_operand(instruction, form->operands[i], parse_operand(kind, form->operands[i], words[i + 1], length));
  }
  return instruction;
}

}  // namespace

Program parse_program(std::string_view text) {
  std::vector<std::pair<std::int64_t, std::vector<std::string>>> statements;
  Lines lines(text);
  for (std::string_view line; lines.next(line);) {
    if (auto words = words_of(line); !words.empty()) statements.emplace_back(lines.number(), std::move(words));
    if (statements.size() > max_program_length + 1) {
      refuse("line {}: a program has at most {} instructions", lines.number(), max_program_length);
    }
  }
  if (statements.empty()) refuse("is empty; a program starts with its kind, {}", one_of(program_kind_names()));
  Program program;
  for (const auto& statement : statements) {
    blame(fmt::format("line {}", statement.first), [&] {
      if (&statement == statements.data()) {
        program = parse_heading(statement.second);
        if (statements.size() == 1) refuse("the program has no instructions; write one per line");
      } else {
        program.code.push_back(parse_instruction(program.kind, statement.second, std::ssize(statements) - 1));
      }
    });
  }
  return program;
}

std::string to_string(Kind kind) { return std::string(kind_of(kind).name); }

std::string to_string(Kind kind, const Instruction& instruction) {
  return instruction_text(program_kind_of(kind).forms, instruction);
}

std::string to_string(const Program& program) { return program_kind_of(program.kind).text_of(program); }

void check(const Program& program) { program_kind_of(program.kind).check(program); }

Program without_dead_code(const Program& program) {
  Program live = program_kind_of(program.kind).without_dead_code(program);
  live.game = program.game;
  return live;
}

}  // namespace doline
