#include "run/cave/cave_outputs.hpp"

#include <algorithm>

#include "cave/regions/labels.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/backend.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/tileset.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/cave_page.hpp"

namespace doline {

BandSource bands_of(const BitGrid& grid, const Context& context) {
  return [&](const std::function<void(const Band&)>& take) {
    if (!take) return backend_of(context).count(grid);
    const std::int64_t most = divide_up(1 << 20, grid.row_words());
    if (grid.height() <= most) take({grid, 0, grid.height()});
    // In pieces, so that writing a huge grid shows progress and can be interrupted.
    for (std::int64_t top = 0; top < grid.height() && grid.height() > most; top += most) {
      context.poll({top, grid.height(), "row"});
      const std::int64_t rows = std::min(most, grid.height() - top);
      take({grid.cropped({{0, top}, {grid.width(), rows}}), top, rows});
    }
    return backend_of(context).count(grid);
  };
}

CaveOutputs::CaveOutputs(const CavePlan& plan, const CaveHooks& hooks, const Context& context)
    : plan_(plan), hooks_(hooks), context_(context), albums_(plan) {
  std::vector<std::string> pattern_paths;
  for (const PlannedOutput& output : plan.files) {
    if (output.kind == OutputKind::grid || output.kind == OutputKind::regions) {
      require_grid_output(numbered_name(output.path, 1, plan.count()), {.size = plan.recipe.size,
                                                                        .scale = plan.output.scale,
                                                                        .hex = plan.recipe.lattice().is_hex(),
                                                                        .shrink = plan.output.shrink});
      patterns_.push_back(output);
      pattern_paths.push_back(output.path);
      continue;
    }
    if (output.kind == OutputKind::page) {
      require_page_size(output.path, plan.recipe.size);
      pages_.emplace_back(output.path);
    } else {
      albums_.open(output);
    }
    shared_paths_.push_back(output.path);
  }
  if (const std::string& tileset = plan.output.tileset; !tileset.empty()) {
    require_extension(tileset, {".png"});
    if (std::filesystem::is_regular_file(tileset)) {
      require_tileset_fits(tileset, plan.output.autotile);
    } else {
      require_writable(tileset);
    }
  }
  require_apart(pattern_paths, shared_paths_, plan);
}

void CaveOutputs::set_page(std::string_view text) {
  for (OutputFile& page : pages_) {
    page.write(text);
    page.close();
  }
}

GridHeader CaveOutputs::with_tileset(GridHeader header, const std::string& pattern, std::int64_t index) const {
  if (extension_of(pattern) != ".tmx") return header;
  header.tileset = tileset_of(pattern, index + 1, plan_);
  header.tileset_exists = plan_.output.tileset.empty()
                              ? index > 0 && header.tileset == tileset_of(pattern, index, plan_)
                              : std::filesystem::exists(header.tileset);
  return header;
}

void CaveOutputs::write(std::int64_t index, const CaveFacts& facts, const BandSource& source) {
  const GridHeader header{.size = facts.recipe.size,
                          .facts = record_of(facts),
                          .scale = plan_.output.scale,
                          .look = plan_.output.look,
                          .spawn = facts.spawn,
                          .hex = facts.recipe.lattice().is_hex(),
                          .smooth = plan_.output.smooth,
                          .shrink = plan_.output.shrink,
                          .autotile = plan_.output.autotile,
                          .features = features_of(facts)};
  GridHeader as_shown = header;
  if (plan_.output.invert) assign(as_shown.facts, "invert", true);
  std::vector<std::string> files;
  std::vector<std::pair<std::unique_ptr<GridWriter>, bool>> writers;  // Each with whether it is inverted.
  std::list<OutputFile> coloured;
  for (const auto& [pattern, kind] : patterns_) {
    const std::string& name = files.emplace_back(numbered_name(pattern, index + 1, plan_.count()));
    if (facts.position) require_grid_output(name, header);
    const bool inverted = plan_.output.invert && extension_of(name) != ".h5" && extension_of(name) != ".tmx";
    if (kind == OutputKind::regions) {
      coloured.emplace_back(name);
    } else {
      writers.emplace_back(open_grid_writer(name, with_tileset(inverted ? as_shown : header, pattern, index)),
                           inverted);
    }
  }
  if (auto extra = hooks_.writer ? hooks_.writer(header) : nullptr)
    writers.emplace_back(std::move(extra), plan_.output.invert);
  BitGrid whole = albums_.empty() && coloured.empty() ? BitGrid() : BitGrid(header.size);
  std::optional<Measurer> measurer;
  const bool wraps = plan_.wraps();
  if (plan_.output.measure) measurer.emplace(header.size, wraps, plan_.shape.connectivity, context_.isa);

  const Backend::TakeBand take = [&](const Band& band) {
    if (measurer) measurer->add(band);
    BitGrid negative = plan_.output.invert ? band.grid : BitGrid();
    negative.invert();
    for (const auto& [writer, inverted] : writers)
      writer->write({inverted ? negative : band.grid, band.top, band.rows});
    if (!whole.empty()) whole.paste(band.grid, {{}, {whole.width(), band.rows}}, {0, band.top});
  };
  const Tally sum = source(measurer || !writers.empty() || !whole.empty() ? take : nullptr);
  for (const auto& writer : writers) writer.first->close(sum);
  for (OutputFile& file : coloured)
    write_region_picture(file, header, label(whole, false, {wraps, plan_.shape.connectivity, {}, context_.isa}));
  for (const auto& writer : writers) writer.first->publish();
  for (OutputFile& file : coloured) file.publish();
  for (OutputFile& page : pages_) page.publish();
  albums_.add(index, std::move(whole), facts, as_shown);
  if (index + 1 == plan_.count()) files.insert(files.end(), shared_paths_.begin(), shared_paths_.end());

  const std::optional<Measures> measures = measurer ? std::optional(measurer->finish()) : std::nullopt;
  if (hooks_.made) hooks_.made({facts, sum.walls, grid_digest(header.size, sum), measures, files});
}

}  // namespace doline
