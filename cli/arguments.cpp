#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "io/base/config.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/game/engine.hpp"
#include "settings/command_line.hpp"

namespace doline::cli {
namespace {

/// Returns what is left: operands, and any unknown flags.
std::vector<std::string> read_flags(const Settings& settings, std::vector<std::string> words, Layer& written) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<CLI::Option*> options;
  for (const Setting& setting : settings) {
    const std::string names = (setting.is(key::output) ? "-o," : "") + flag_of(setting.name);
    options.push_back(setting.type == ValueType::toggle
                          ? app.add_flag(fmt::format("{},--no-{}{{false}}", names, flag_of(setting.name).substr(2)))
                          : app.add_option(names));
    options.back()->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
  const std::string last = words.empty() ? "" : words.back();
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ArgumentMismatch&) {
    refuse("{} needs a value", last);
  } catch (const CLI::Error& error) {
    refuse("{}", error.what());
  }
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const std::string flag = flag_of(settings[i].name);
    for (const std::string& value : options[i]->results()) {
      if (value.starts_with("--") || value == "-o") refuse("{} needs a value before {}", flag, value);
    }
    if (options[i]->count() > 0) written[settings[i].name] = {flag, options[i]->results()};
  }
  return app.remaining();
}

std::vector<std::string> take_operands(const std::vector<std::string>& rest, const Usage& usage,
                                       const Settings& settings) {
  std::vector<std::string> flags;
  for (const Setting& setting : settings) flags.push_back(flag_of(setting.name));
  const std::string see_help = fmt::format("see doline {} --help", usage.name);
  std::vector<std::string> operands;
  bool literal = false;
  for (const std::string& word : rest) {
    if (!literal && word == "--") {
      literal = true;
    } else if (!literal && word.size() > 1 && word.starts_with('-')) {
      const std::string flag = word.substr(0, word.find('='));
      refuse("{} has no flag {}; {}", usage.name, flag, suggestion(flag, flags, see_help));
    } else {
      operands.push_back(word);
    }
  }
  if (operands.size() < usage.least_operands) refuse("{} needs {}; {}", usage.name, usage.operands, see_help);
  if (operands.size() > usage.most_operands) {
    refuse("{} got the unexpected argument {}; {}", usage.name, in_quotes(operands[usage.most_operands]), see_help);
  }
  return operands;
}

/// A table named after the command overrides the top of the file. Other commands' tables are passed over.
Layer read_config_settings(const std::string& path, const std::string& command, const Settings& settings,
                           const std::vector<std::string>& all_commands) {
  const std::vector<std::string> names = names_of(without(settings, {key::config}));
  Layer written;
  for (const ConfigEntry& entry : read_config(path)) {
    const std::string place = fmt::format("{}: line {}", path, entry.line);
    if (!entry.table.empty() && std::ranges::count(all_commands, entry.table) == 0) {
      refuse("{}: the table {} is not named after a command; use [{}]", place, in_quotes(entry.table), command);
    }
    if (!entry.table.empty() && entry.table != command) continue;
    if (entry.name == key::engine.name())
      refuse("{}: a config file cannot start a command; give --engine as a flag", place);
    if (std::ranges::count(names, entry.name) == 0) {
      refuse("{}: {} has no setting {}; {}", place, command, in_quotes(entry.name),
             suggestion(entry.name, names, fmt::format("see doline {} --help", command)));
    }
    written[entry.name] = {fmt::format("{}: {}", place, entry.name),
                           values_of_list(*find_setting(settings, entry.name), entry.values)};
  }
  return written;
}

}  // namespace

std::optional<Call> read_arguments(Command& command, CommonOptions& common, std::vector<std::string> words,
                                   const std::vector<std::string>& all_commands) {
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) return std::nullopt;
  const Usage usage = command.usage();
  common.uses_device = usage.takes_device;
  const Settings settings = command.settings() + settings_of(common);
  Layer flags;
  Call call{take_operands(read_flags(settings, std::move(words), flags), usage, settings), {}};
  Layer from_file;
  if (const auto config = flags.find(key::config.name()); config != flags.end()) {
    from_file = read_config_settings(config->second.values.back(), usage.name, settings, all_commands);
  }
  call.given = apply_layers(settings, {from_file, flags});
  if (const Setting* outputs = find_setting(settings, key::output.name()); outputs != nullptr && !common.config.empty())
    require_spared(texts_of(outputs->get()), {input_of(key::config, common.config)});
  return call;
}

}  // namespace doline::cli
