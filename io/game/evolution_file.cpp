#include "io/game/evolution_file.hpp"

#include <algorithm>
#include <array>

#include "evolve/play/kinds.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/population/evolution_settings.hpp"
#include "io/base/json.hpp"
#include "io/base/table.hpp"
#include "io/game/ancestry_file.hpp"
#include "io/game/arena_file.hpp"
#include "io/game/player_file.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// A player in a group of the file. Its place is its island, or for a past champion its generation.
struct Placed {
  std::int64_t place;
  const Individual* individual;
};

/// All of an individual but its player.
using IndividualFields = std::array<std::int64_t, 8>;

IndividualFields fields_of(const Individual& one) {
  const auto& [ancestor, depth, edits] = one.descent;
  return {one.score, one.id, one.parent, one.founder, one.born, id_of(ancestor), depth, edits.bits};
}

Individual individual_from(Player player, const IndividualFields& fields, const AncestorsById& ancestors) {
  const auto [score, id, parent, founder, born, ancestor, depth, edits] = fields;
  if (depth < 0) refuse("its ancestors are damaged");
  return {std::move(player), score, id, parent, founder, born, {stored_ancestor(ancestors, ancestor), depth, {edits}}};
}

/// The place, the length, and then the fields. A file without ancestry lacks the last three.
std::vector<Column> individual_columns(const std::string& group, const char* place, bool with_descent = true) {
  std::vector<Column> columns;
  for (const char* name : {place, "length", "score", "id", "parent", "founder", "born", "ancestor", "depth", "edits"})
    columns.push_back({group + "/" + name});
  columns.resize(columns.size() - (with_descent ? 0 : 3));
  return columns;
}

void write_group(Hdf5Writer& file, const std::string& group, const char* place, const PlayerKind& kind,
                 const std::vector<Placed>& placed) {
  std::int64_t rows = 0;
  for (const Placed& one : placed) rows += one.individual->player.policy().length;
  file.set_attributes(group, {});
  ColumnWriter columns(file, individual_columns(group, place), std::ssize(placed));
  const std::size_t code = file.add_dataset(group + "/code", Element::of<std::int16_t>(), {rows, kind.genome_width});
  for (const auto& [where, one] : placed) {
    const std::int64_t length = one->player.policy().length;
    std::array<Entry, 10> entries{to_entry(where), to_entry(length)};
    std::ranges::copy(fields_of(*one), entries.begin() + 2);
    columns.append(entries);
    const Genome genome = kind.pack(one->player.policy());
    for (std::int64_t row = 0; row < length; ++row) file.append(code, genome.data() + row * kind.genome_width);
  }
}

/// Reads genomes that lie end to end, a piece at a time, so that they are never in memory twice.
class GenomeReader {
 public:
  GenomeReader(const Hdf5Reader& file, std::string dataset, int width)
      : file_(file), dataset_(std::move(dataset)), shape_{file.shape(dataset_)[0], width} {}

  Genome next(std::int64_t rows) {
    Genome genome;
    for (; rows > 0; --rows, used_ += shape_[1]) {
      if (used_ == std::ssize(piece_)) read_piece();
      genome.insert(genome.end(), piece_.begin() + used_, piece_.begin() + used_ + shape_[1]);
    }
    return genome;
  }

 private:
  void read_piece() {
    const std::int64_t rows = std::min<std::int64_t>(shape_[0] - rows_read_, 1 << 18);
    if (rows == 0) refuse("its {} is too short", dataset_);
    piece_ = file_.read<std::int16_t>(dataset_, shape_, rows_read_, rows);
    rows_read_ += rows;
    used_ = 0;
  }

  const Hdf5Reader& file_;
  std::string dataset_;
  Shape shape_;
  Genome piece_;
  std::int64_t rows_read_ = 0;
  std::int64_t used_ = 0;
};

void read_group(const Hdf5Reader& file, const std::string& group, const char* place, const EvolutionOptions& options,
                const AncestorsById& ancestors, const std::function<void(std::int64_t, Individual)>& take) {
  const std::vector<Column> columns = individual_columns(group, place, file.has("ancestors"));
  const std::int64_t count = file.shape(columns[0].name)[0];
  if (count > std::int64_t{options.islands} * (options.population + 256))
    refuse("its {} is larger than its settings allow", group);
  const std::vector<Entry> entries = read_columns(file, columns, count, 0, count);
  const PlayerKind& kind = kind_of(options.players);
  GenomeReader genomes(file, group + "/code", kind.genome_width);
  for (std::size_t row = 0; row < entries.size(); row += columns.size()) {
    const auto where = static_cast<std::int64_t>(entries[row]);
    const auto length = static_cast<std::int64_t>(entries[row + 1]);
    IndividualFields fields = fields_of({});
    std::copy_n(&entries[row + 2], columns.size() - 2, fields.begin());
    if (length > kind.longest_genome(options)) refuse("a program in its {} is longer than its settings allow", group);
    take(where, individual_from(kind.unpack(genomes.next(length), options), fields, ancestors));
  }
}

std::vector<Placed> on_islands(const Evolution& state, std::vector<Individual> Island::*list) {
  std::vector<Placed> placed;
  for (const Island& island : state.islands) {
    for (const Individual& individual : island.*list) placed.push_back({&island - state.islands.data(), &individual});
  }
  return placed;
}

std::vector<Placed> by_generation(const std::vector<PastChampion>& champions) {
  std::vector<Placed> placed;
  placed.reserve(champions.size());
  for (const PastChampion& champion : champions) placed.push_back({champion.generation, &champion.individual});
  return placed;
}

Settings gauge_fields(Gauge& gauge) {
  return {integer_setting("gauged_games", gauge.games, 0, INT64_MAX, ""),
          share_setting("vs_random", gauge.vs_random, ""), share_setting("vs_random_error", gauge.vs_random_error, ""),
          share_setting("vs_greedy", gauge.vs_greedy, ""), share_setting("vs_greedy_error", gauge.vs_greedy_error, "")};
}

Settings gauge_fields(LatestGauge& gauge) {
  return {integer_setting("latest_gauge", gauge.generation, 0, INT64_MAX, ""),
          share_setting("latest_vs_random", gauge.vs_random, ""),
          share_setting("latest_vs_greedy", gauge.vs_greedy, "")};
}

Change change_from(const std::string& json) {
  const Record fields = record_from_json(json);
  return {lookup_integer(fields, "generation"), lookup_integer(fields, "matches"), to_text(lookup(fields, "setting")),
          to_text(lookup(fields, "before")), to_text(lookup(fields, "after"))};
}

/// Without ancestry, nothing is known of it but its player.
Individual read_champion_member(const Hdf5Reader& file, const AncestorsById& ancestors) {
  const Value stored = lookup(file.attributes(), "champion_member");
  const auto* numbers = std::get_if<std::vector<std::int64_t>>(&stored);
  IndividualFields fields = fields_of({.id = unknown_id});
  if (numbers != nullptr && numbers->size() == fields.size()) std::ranges::copy(*numbers, fields.begin());
  return individual_from(read_champion(file), fields, ancestors);
}

std::optional<double> stored_fitness(const Record& facts, std::string_view name) {
  const Value value = lookup(facts, name);
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

void require_evolution(const Hdf5Reader& file) {
  file.require_format(evolution_format);
  if (const std::int64_t scheme = lookup_integer(file.attributes(), "scheme"); scheme > evolution_scheme) {
    throw Unsupported(fmt::format(
        "uses version {} of the evolution scheme, but this doline knows only up to version {}; use a newer doline",
        scheme, evolution_scheme));
  }
}

}  // namespace

Record record_of(Gauge gauge) {
  if (gauge.games == 0) return {};
  Record record = store(gauge_fields(gauge));
  record.insert(record.end(), gauge.skills.begin(), gauge.skills.end());
  return record;
}

Record record_of(const Change& change) {
  return {{"generation", change.generation},
          {"matches", change.matches},
          {"setting", change.setting},
          {"before", change.before},
          {"after", change.after}};
}

Record evolution_facts(const Evolution& state, const Record& sources) {
  Evolution numbers = numbers_of(state);
  Record facts = store(settings_of(numbers.options) + counters_of(numbers));
  facts.insert(facts.end(), sources.begin(), sources.end());
  assign(facts, "digest", state.digest());
  assign(facts, "played_off", state.champion.has_value());
  assign(facts, "stalled", state.stalled);
  if (state.own_fitness) assign(facts, "own_fitness", true);
  if (state.fittest) assign(facts, "champion_fitness", state.fittest->fitness);
  if (state.fitness_at_check) assign(facts, "fitness_at_check", *state.fitness_at_check);
  for (const auto& [name, value] : record_of(state.gauge)) assign(facts, name, value);
  if (!state.islands.front().members.empty()) assign(facts, "champion", to_string(state.best_player()));
  if (state.options.spar_games > 0) assign(facts, "sparring", to_string(state.sparring));
  if (state.champion || state.fittest) {
    const IndividualFields fields = fields_of(state.best_member());
    assign(facts, "champion_member", std::vector(fields.begin(), fields.end()));
  }
  if (LatestGauge latest = state.latest_gauge; latest.generation >= 0) {
    for (const auto& [name, value] : store(gauge_fields(latest))) assign(facts, name, value);
  }
  std::vector<std::string> changes;
  changes.reserve(state.changes.size());
  for (const Change& change : state.changes) changes.push_back(to_json(record_of(change)));
  if (!changes.empty()) assign(facts, "changes", changes);
  if (!state.forked_from.empty()) assign(facts, "forked_from", state.forked_from);
  return facts;
}

void write_evolution(const Path& path, const Evolution& state, const Record& sources, const Record& run) {
  const PlayerKind& kind = kind_of(state.options.players);
  Hdf5Writer file(path, evolution_format);
  file.set_attributes("/", evolution_facts(state, sources));
  if (!run.empty()) file.set_attributes("run", run);
  if (!kind.has_text && !state.islands.front().members.empty()) write_player(file, "champion_net", state.best_player());
  if (!state.sparring.policy().has_text()) write_player(file, "sparring_net", state.sparring);

  write_group(file, "population", "island", kind, on_islands(state, &Island::members));
  write_group(file, "hall", "island", kind, on_islands(state, &Island::hall));
  write_group(file, "past_champions", "generation", kind, by_generation(state.past_champions));
  write_group(file, "ladder", "generation", kind, by_generation(state.ladder));
  write_ancestry(file, state);
  write_rock(file, state.options.game);
  file.publish();
}

Evolution read_evolution_facts(const Hdf5Reader& file) {
  require_evolution(file);
  const Record facts = file.attributes();
  Evolution state;
  EvolutionOptions& options = state.options;
  restore(settings_of(options) + counters_of(state), facts);
  // That was the default when a gauge took no play-off. With one, it would slow a long run many times over.
  if (lookup_integer(facts, "format_version") == 1 && options.gauge_every == 20) options.gauge_every = usual_gauges;
  read_arena(file, "/", options.game);
  options = resolved(options);
  if (lookup(facts, "played_off") == Value(true)) state.champion.emplace();
  state.stalled = lookup(facts, "stalled") == Value(true);
  state.own_fitness = lookup(facts, "own_fitness") == Value(true);
  state.fitness_at_check = stored_fitness(facts, "fitness_at_check");
  set_from(gauge_fields(state.gauge), facts);
  for (const char* name : {"completes", "completes_by_chance", "blocks", "blocks_by_chance"}) {
    if (const Value share = lookup(facts, name); share != Value()) assign(state.gauge.skills, name, share);
  }
  if (state.gauge.games > 0) state.latest_gauge = {state.generation, state.gauge.vs_random, state.gauge.vs_greedy};
  set_from(gauge_fields(state.latest_gauge), facts);
  for (const std::string& change : texts_of(lookup(facts, "changes"))) state.changes.push_back(change_from(change));
  state.forked_from = to_text(lookup(facts, "forked_from"));
  return state;
}

Evolution read_evolution(const Hdf5Reader& file) {
  Evolution state = read_evolution_facts(file);
  const Record facts = file.attributes();
  const EvolutionOptions& options = state.options;
  if (file.has("sparring_net")) {
    state.sparring = read_player(file, "sparring_net");
  } else if (to_text(lookup(facts, "sparring")) == outside_text) {
    state.sparring = outside_player("the sparring partner", [](const Board&, int) -> Point {
      refuse("is a Python function, which the file does not contain");
    });
  } else if (options.spar_games > 0) {
    state.sparring = as_met_in(state, Player::from_text(to_text(lookup(facts, "sparring")), options.game));
  }
  const AncestorsById ancestors = read_ancestors(file, kind_of(options.players));
  state.families = read_families(file);
  if (state.champion) state.champion = read_champion_member(file, ancestors);
  if (const auto fitness = stored_fitness(facts, "champion_fitness"))
    state.fittest = {read_champion_member(file, ancestors), *fitness};

  state.islands.resize(static_cast<std::size_t>(options.islands));
  const auto onto_island = [&](std::vector<Individual> Island::*list, int most) {
    return [&, list, most](std::int64_t island, Individual individual) {
      if (island < 0 || island >= options.islands ||
          std::ssize(state.islands[static_cast<std::size_t>(island)].*list) >= most) {
        refuse("its islands do not match its settings");
      }
      (state.islands[static_cast<std::size_t>(island)].*list).push_back(std::move(individual));
    };
  };
  read_group(file, "population", "island", options, ancestors, onto_island(&Island::members, options.population));
  read_group(file, "hall", "island", options, ancestors, onto_island(&Island::hall, options.hall_size));
  const auto onto_list = [](std::vector<PastChampion>& list) {
    return [&](std::int64_t generation, Individual individual) { list.push_back({generation, std::move(individual)}); };
  };
  read_group(file, "past_champions", "generation", options, ancestors, onto_list(state.past_champions));
  if (file.has("ladder")) read_group(file, "ladder", "generation", options, ancestors, onto_list(state.ladder));
  for (PastChampion& rung : state.ladder) {
    if (!file.has("ancestors")) rung.individual.id = unknown_id;
  }
  if (lookup(facts, "digest") != Value(state.digest())) refuse("its programs and scores do not match its digest");
  return state;
}

Player read_champion(const Hdf5Reader& file) {
  if (file.format() == net_format.name) return read_net(file);
  require_evolution(file);
  const Record facts = file.attributes();
  Game game;
  restore(settings_of(game), facts);
  read_arena(file, "/", game);
  if (file.has("champion_net")) return read_player(file, "champion_net").with_game(game);
  const Value text = lookup(facts, "champion");
  if (text == Value()) refuse("has no program yet, since none has passed the filters");
  return parse_player(to_text(text)).with_game(game);
}

}  // namespace doline
