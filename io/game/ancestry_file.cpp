#include "io/game/ancestry_file.hpp"

#include <array>
#include <set>

#include "evolve/play/kinds.hpp"
#include "io/base/table.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

std::vector<Column> ancestor_columns() {
  std::vector<Column> columns;
  for (const char* name : {"id", "parent", "born", "ancestor", "depth", "edits", "length"})
    columns.push_back({std::string("ancestors/") + name});
  return columns;
}

std::vector<Column> family_columns() {
  return {{"families/generation"}, {"families/founder"}, {"families/share", Element::Kind::real}};
}

std::vector<Entry> read_all_rows(const Hdf5Reader& file, const std::vector<Column>& columns) {
  const std::int64_t count = file.shape(columns[0].name)[0];
  return read_columns(file, columns, count, 0, count);
}

/// Each comes after its own ancestors.
std::vector<AncestorPtr> ancestors_of(const Evolution& state) {
  std::vector<AncestorPtr> lines = shared_lines(state);
  for (const PastChampion& rung : state.ladder) lines.push_back(rung.individual.descent.ancestor);
  if (state.champion || state.fittest) lines.push_back(state.best_member().descent.ancestor);
  std::vector<AncestorPtr> all;
  std::set<std::int64_t> ids;
  for (const AncestorPtr& line : lines) {
    for_each_new_ancestor(
        line, [&](std::int64_t id) { return ids.contains(id); },
        [&](const AncestorPtr& one) { ids.insert(all.emplace_back(one)->id); });
  }
  return all;
}

}  // namespace

void write_ancestry(Hdf5Writer& file, const Evolution& state) {
  const std::vector<AncestorPtr> ancestors = ancestors_of(state);
  const std::int64_t width = kind_of(state.options.players).genome_width;
  std::int64_t rows = 0;
  for (const AncestorPtr& one : ancestors) rows += std::ssize(one->genome) / width;
  file.set_attributes("ancestors", {});
  ColumnWriter columns(file, ancestor_columns(), std::ssize(ancestors));
  const std::size_t code = file.add_dataset("ancestors/code", Element::of<std::int16_t>(), {rows, width});
  for (const AncestorPtr& one : ancestors) {
    const auto& [before, depth, edits] = one->descent;
    const std::int64_t length = std::ssize(one->genome) / width;
    columns.append(std::bit_cast<std::array<Entry, 7>>(
        std::array{one->id, one->parent, one->born, id_of(before), depth, edits.bits, length}));
    for (std::int64_t row = 0; row < length; ++row) file.append(code, one->genome.data() + row * width);
  }

  file.set_attributes("families", {});
  ColumnWriter families(file, family_columns(), std::ssize(state.families));
  for (const auto& [generation, founder, share] : state.families)
    families.append(std::array{to_entry(generation), to_entry(founder), to_entry(share)});
}

AncestorsById read_ancestors(const Hdf5Reader& file, const PlayerKind& kind) {
  AncestorsById ancestors;
  if (!file.has("ancestors")) return ancestors;
  const std::vector<Entry> entries = read_all_rows(file, ancestor_columns());
  const Genome code = file.read<std::int16_t>("ancestors/code", {file.shape("ancestors/code")[0], kind.genome_width});
  auto next = code.begin();
  for (auto row = entries.begin(); row != entries.end(); row += 7) {
    std::array<std::int64_t, 7> fields{};
    std::copy_n(row, fields.size(), fields.begin());
    const auto [id, parent, born, before_id, depth, edits, length] = fields;
    const AncestorPtr before = stored_ancestor(ancestors, before_id);
    // So no line is longer than thinning allows.
    const bool is_in_order = depth > (before ? before->descent.depth : -1) && survives_thinning(depth, unthinned_depth);
    if (!is_in_order || length < 0 || length > (code.end() - next) / kind.genome_width)
      refuse("its ancestors are damaged");
    const auto end = next + length * kind.genome_width;
    ancestors[id] =
        std::make_shared<const Ancestor>(Ancestor{id, parent, born, {before, depth, {edits}}, Genome(next, end)});
    next = end;
  }
  return ancestors;
}

std::vector<FamilyShare> read_families(const Hdf5Reader& file) {
  std::vector<FamilyShare> families;
  const std::vector<Entry> entries =
      file.has("families") ? read_all_rows(file, family_columns()) : std::vector<Entry>();
  for (auto row = entries.begin(); row != entries.end(); row += 3)
    families.push_back(std::bit_cast<FamilyShare>(std::array{row[0], row[1], row[2]}));
  return families;
}

AncestorPtr stored_ancestor(const AncestorsById& ancestors, std::int64_t id) {
  if (id >= 0 && !ancestors.contains(id)) refuse("its ancestor {} is missing", id);
  return id < 0 ? nullptr : ancestors.at(id);
}

}  // namespace doline
