#include "io/game/evolution_file.hpp"

#include <array>

#include <algorithm>
#include "io/base/table.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::int64_t code_columns = 7;

/// A program in a group of the file. Its place is its island, or for a past champion its generation.
struct Placed {
  std::int64_t place;
  const Individual* individual;
};

std::vector<Column> individual_columns(const std::string& group, const char* place) {
  std::vector<Column> columns;
  for (const char* name : {place, "score", "id", "parent", "founder", "born", "length"})
    columns.push_back({group + "/" + name});
  return columns;
}

void write_group(Hdf5Writer& file, const std::string& group, const char* place, const std::vector<Placed>& entries) {
  std::int64_t instructions = 0;
  for (const Placed& entry : entries) instructions += std::ssize(entry.individual->player.program().code);
  file.set_attributes(group, {});
  ColumnWriter columns(file, individual_columns(group, place), std::ssize(entries));
  const std::size_t code = file.add_dataset(group + "/code", Element::of<std::int16_t>(), {instructions, code_columns});
  for (const Placed& entry : entries) {
    const Individual& one = *entry.individual;
    columns.append(std::array{to_entry(entry.place), to_entry(one.score), to_entry(one.id), to_entry(one.parent),
                              to_entry(one.founder), to_entry(one.born), to_entry(one.player.program().code.size())});
    for (const Instruction& i : one.player.program().code) {
      const std::array<std::int16_t, code_columns> row{static_cast<std::int16_t>(i.op), i.a, i.b, i.c, i.k, i.dx, i.dy};
      file.append(code, row.data());
    }
  }
}

void read_group(const Hdf5Reader& file, const std::string& group, const char* place, const EvolutionOptions& options,
                const std::function<void(std::int64_t, Individual)>& take) {
  const std::vector<Column> columns = individual_columns(group, place);
  const std::int64_t count = file.shape(columns[0].name)[0];
  if (count > std::int64_t{options.islands} * (options.population + 256))
    refuse("its {} is larger than its settings allow", group);
  const std::vector<Entry> entries = read_columns(file, columns, count, 0, count);
  const std::string name = group + "/code";
  const Shape shape{file.shape(name)[0], code_columns};
  std::vector<std::int16_t> piece;  // The code is read a piece at a time, so that it is never in memory twice.
  std::int64_t read = 0;
  std::size_t used = 0;
  for (std::size_t row = 0; row < entries.size(); row += columns.size()) {
    const auto field = [&](std::size_t column) { return static_cast<std::int64_t>(entries[row + column]); };
    Program program{options.players, {}, options.players == Kind::classic ? options.rules : ClassicRules()};
    if (field(6) > options.mutation.max_length) refuse("a program in its {} is longer than its settings allow", group);
    for (std::int64_t i = 0; i < field(6); ++i, used += code_columns) {
      if (used == piece.size()) {
        if (read == shape[0]) refuse("its {} is too short", name);
        piece = file.read<std::int16_t>(name, shape, read, std::min<std::int64_t>(shape[0] - read, 1 << 18));
        read += std::ssize(piece) / code_columns;
        used = 0;
      }
      Instruction& instruction = program.code.emplace_back(Instruction{static_cast<Op>(piece[used])});
      for (std::size_t column = 1; const char letter : std::string_view("abckxy"))
        set_operand(instruction, letter, piece[used + column++]);
    }
    take(field(0), {Player(std::move(program)), field(1), field(2), field(3), field(4), field(5)});
  }
}

std::vector<Placed> on_islands(const Evolution& state, std::vector<Individual> Island::*list) {
  std::vector<Placed> entries;
  for (const Island& island : state.islands) {
    for (const Individual& individual : island.*list) entries.push_back({&island - state.islands.data(), &individual});
  }
  return entries;
}

void require_evolution(const Hdf5Reader& file) {
  file.require_format(evolution_format);
  if (const std::int64_t scheme = lookup_integer(file.attributes(), "scheme"); scheme > evolution_scheme) {
    throw Unsupported(fmt::format("follows scheme {}, and this doline knows up to scheme {}; use a newer doline",
                                  scheme, evolution_scheme));
  }
}

}  // namespace

Record evolution_facts(const Evolution& state, const Record& sources) {
  Evolution numbers = numbers_of(state);
  Record facts = store(settings_of(numbers.options) + counters_of(numbers));
  facts.insert(facts.end(), sources.begin(), sources.end());
  assign(facts, "scheme", std::int64_t{evolution_scheme});
  assign(facts, "digest", state.digest());
  assign(facts, "played_off", state.champion.has_value());
  if (!state.islands.front().members.empty()) assign(facts, "champion", to_string(state.best_program()));
  if (state.options.spar_games > 0) assign(facts, "sparring", to_string(state.sparring));
  return facts;
}

void write_evolution(const Path& path, const Evolution& state, const Record& sources, const Record& run) {
  Hdf5Writer file(path, evolution_format);
  file.set_attributes("/", evolution_facts(state, sources));
  if (!run.empty()) file.set_attributes("run", run);

  write_group(file, "population", "island", on_islands(state, &Island::members));
  write_group(file, "hall", "island", on_islands(state, &Island::hall));
  std::vector<Placed> past;
  for (const PastChampion& champion : state.past_champions) past.push_back({champion.generation, &champion.individual});
  write_group(file, "past_champions", "generation", past);
  if (const Game& game = state.options.game; !game.arena.empty()) {
    std::vector<std::uint8_t> rock;
    for (const Mark mark : game.empty_board().marks) rock.push_back(mark == Mark::rock ? 1 : 0);
    file.write("rock", rock, {game.board.height, game.board.width});
  }
  file.publish();
}

Evolution read_evolution(const Hdf5Reader& file) {
  require_evolution(file);
  const Record facts = file.attributes();
  Evolution state;
  EvolutionOptions& options = state.options;
  restore(settings_of(options) + counters_of(state), facts);
  if (file.has("rock")) {
    const Extent size = options.game.board;
    Board board{size};
    std::ranges::transform(file.read<std::uint8_t>("rock", {size.height, size.width}), board.marks.begin(),
                           [](std::uint8_t rock) { return rock != 0 ? Mark::rock : Mark::empty; });
    options.game.arena = rock_of(board);
  }
  options = resolved(options);
  if (options.spar_games > 0) state.sparring = Player::from_text(to_text(lookup(facts, "sparring")), options.game);
  if (lookup(facts, "played_off") == Value(true)) state.champion = Player(read_champion(file));

  state.islands.resize(static_cast<std::size_t>(options.islands));
  const auto onto_island = [&](std::vector<Individual> Island::*list, int most) {
    return [&, list, most](std::int64_t island, Individual individual) {
      if (island < 0 || island >= options.islands ||
          std::ssize(state.islands[static_cast<std::size_t>(island)].*list) >= most) {
        refuse("its islands are not as its settings say");
      }
      (state.islands[static_cast<std::size_t>(island)].*list).push_back(std::move(individual));
    };
  };
  read_group(file, "population", "island", options, onto_island(&Island::members, options.population));
  read_group(file, "hall", "island", options, onto_island(&Island::hall, options.hall_size));
  read_group(file, "past_champions", "generation", options, [&](std::int64_t generation, Individual individual) {
    state.past_champions.push_back({generation, std::move(individual)});
  });
  if (lookup(facts, "digest") != Value(state.digest())) refuse("its programs and scores do not match its digest");
  return state;
}

Program read_champion(const Hdf5Reader& file) {
  require_evolution(file);
  const Value text = lookup(file.attributes(), "champion");
  if (text == Value()) refuse("has no program yet, since none has passed the filters");
  return parse_program(to_text(text));
}

}  // namespace doline
