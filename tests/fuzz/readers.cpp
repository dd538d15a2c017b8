// libFuzzer's way into every parser. The first byte picks one, and the rest is its input. Whatever a parser accepts
// must also be fit to use. Any exception but InputError is a finding, as are crashes, hangs and great allocations.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "capi/making.hpp"
#include "cave/cave.hpp"
#include "evolve/match.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/table/positions.hpp"
#include "io/base/bench_file.hpp"
#include "io/base/config.hpp"
#include "io/base/input_file.hpp"
#include "io/base/json.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/memory.hpp"
#include "run/cave/cave_command.hpp"
#include "run/cave/cave_request.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/match_run.hpp"
#include "run/study/study_plan.hpp"
#include "run/sweep/sweep_run.hpp"
#include "settings/layers.hpp"

namespace doline {
namespace {

template <class Read>
void read_as(const char* extension, const std::string& bytes, Read read) {
  const Path path = std::filesystem::temp_directory_path() / ("doline-fuzz-" + std::to_string(getpid()) + extension);
  std::ofstream(path, std::ios::binary) << bytes;
  read(path);
}

void sheet(Record facts) {
  for (const Record& recipe : take_sheet_recipes(facts)) std::ignore = cave_command_line(recipe);
}

void grid(const char* extension, const std::string& bytes) {
  read_as(extension, bytes, [](const Path& path) {
    StoredGrid stored = read_grid(path);
    sheet(stored.facts);
    Recipe recipe;
    set_from(settings_of(recipe), stored.facts);
    if (stored.grid.size().cells() <= 1 << 16)
      std::ignore = step(std::move(stored.grid), {{recipe.stages[0].rule, 1}}, recipe.edge);
  });
}

void program(const std::string& bytes) {
  Program parsed = parse_program(decode_text(bytes));
  if (parse_program(to_string(parsed)) != parsed) throw Error("a program does not read back");
  parsed.rules.fuel %= 1000;
  std::ignore = play_match(Game(), Player(parsed), Player(parsed), 12, 1);
}

void net(const std::string& bytes) {
  Genome genome(bytes.size() / 2);
  if (!genome.empty()) std::memcpy(genome.data(), bytes.data(), 2 * genome.size());
  const Player player = kind_of(Kind::net).unpack(genome, {})->looking_ahead(1);
  std::ignore = play_match(Game{{2, 2}, 2}, player, player, 2, 1);
}

/// Lines of NAME=VALUE, for the request of each command.
template <class Request, class Check>
void flags(const std::string& text, Check check_request) {
  Request request;
  const Settings settings = settings_of(request);
  Layer written;
  for (const std::string_view line : split(text, '\n'))
    written[std::string(line.substr(0, line.find('=')))].values.emplace_back(line.substr(line.find('=') + 1));
  apply_layers(settings, {written});
  check_request(request);
}

/// The C library's settings, which may name the grid `room`. Only their size and amounts of work are held down.
void embedded(const std::string& text) {
  static constexpr std::array<std::uint8_t, 12> cells{1, 1, 2, 1, 1, 0, 0, 2, 1, 1, 2, 1};
  const std::array grids{doline_grid{"room", cells.data(), 4, 3, 0}};
  // Any number of steps or tries is valid, and would count as a hang.
  for (const char* slow : {"steps", "stage", "tries", "period"}) {
    if (lower(text).find(slow) != std::string::npos) return;
  }
  std::ignore = capi::make_from_settings(text + " size=20x12", grids);
}

void positions(const std::string& bytes) {
  for (const NumberedPosition& position : parse_positions(decode_text(bytes))) {
    for (const bool gravity : {false, true}) {
      Game game{position.board.size, 2};
      game.variant.gravity = gravity;
      std::ignore = moves_leading_to(position.board, game);
    }
  }
}

void parse(unsigned choice, const std::string& bytes) {
  constexpr std::array grids{".txt", ".pbm", ".rle", ".csv", ".json", ".tmx", ".png"};
  if (choice == 100) return embedded(bytes);
  if (choice == 101) return static_cast<void>(parse_fill_map(bytes));
  if (choice == 102) return positions(bytes);
  if (choice == 103) return flags<MatchRequest>(bytes, [](const MatchRequest& /*request*/) {});
  if (choice == 104) return static_cast<void>(parse_device(bytes));
  switch (choice % 20) {
    case 7: return read_as(".txt", bytes, [](const Path& path) { return read_mask(path); });
    case 8: return read_as(".toml", bytes, read_config);
    case 9: return program(bytes);
    case 10: return static_cast<void>(score(parse_board(decode_text(bytes)), 2));
    case 11: return sheet(record_from_json(bytes));
    case 12: return flags<CaveRequest>(bytes, [](const CaveRequest& request) { check(request); });
    case 13: return flags<SweepRequest>(bytes, [](const SweepRequest& request) { return SweepPlan(request.options); });
    case 14: return flags<EvolveRequest>(bytes, [](const EvolveRequest& request) { return resolved(request.options); });
    case 15: return grid(".npy", bytes);
    case 16: return net(bytes);
    case 17: return grid(".tmj", bytes);
    case 18: return static_cast<void>(parse_bench(bytes));
    case 19: return flags<StudyRequest>(bytes, arms_of);
    default: return grid(grids.at(choice % 20), bytes);
  }
}

}  // namespace

/// In place of the library's: the readers see a machine with 16 MiB to spare.
void require_memory(double bytes, std::string_view what, std::string_view /*mend*/) {
  if (bytes > 0x1p24) throw Unsupported(std::string(what));
}

}  // namespace doline

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    if (size > 0) doline::parse(data[0], {data + 1, data + size});
  } catch (const doline::InputError&) {
    return 0;
  }
  return 0;
}
