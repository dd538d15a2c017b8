#include "run/cave/cave_outputs.hpp"

#include <algorithm>

#include "cave/regions/labels.hpp"
#include "cave/regions/measurer.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/cave_page.hpp"

namespace doline {

BandSource bands_of(const BitGrid& grid, const Context& context) {
  return [&](const std::function<void(const Band&)>& take) {
    const std::int64_t most = divide_up(1 << 20, grid.row_words());
    if (grid.height() <= most) take({grid, 0, grid.height()});
    // In pieces, so that writing a huge grid shows progress and can be interrupted.
    for (std::int64_t top = 0; top < grid.height() && grid.height() > most; top += most) {
      context.poll({top, grid.height(), "row"});
      const std::int64_t rows = std::min(most, grid.height() - top);
      take({grid.cropped({{0, top}, {grid.width(), rows}}), top, rows});
    }
    return tally(grid, context.isa);
  };
}

CaveOutputs::CaveOutputs(const CaveRequest& request, const CaveHooks& hooks, Isa isa)
    : request_(request), hooks_(hooks), isa_(isa), albums_(request) {
  std::vector<std::string> extensions = grid_extensions();
  extensions.insert(extensions.end(), {".gif", ".html"});
  for (const std::string& output : request.outputs) {
    if (output == "-") continue;
    require_extension(output, extensions);
    const bool page = extension_of(output) == ".html";
    if (page) {
      require_cave_page(output, request);
      pages_.emplace_back(output);
    }
    if (page || albums_.open(output)) {
      shared_paths_.push_back(output);
    } else {
      require_grid_output(numbered_name(output, 1, request.count), {request.recipe.size, {}, request.scale});
      patterns_.push_back(output);
    }
  }
  const auto writes = [&](std::string_view extension) {
    return std::ranges::count(request.outputs, extension, extension_of) > 0;
  };
  if (!request.tileset.empty()) {
    if (!writes(".tmx")) refuse("`tileset` needs `output=FILE.tmx`");
    require_extension(request.tileset, {".png"});
    if (!std::filesystem::is_regular_file(request.tileset)) require_writable(request.tileset);
  }
  require_apart(patterns_, shared_paths_, request);
  if ((request.strip || request.color_regions) && !writes(".png"))
    refuse("{} needs `output=FILE.png`", request.strip ? named("strip") : named("color_regions"));
}

void CaveOutputs::set_page(std::string_view text) {
  for (OutputFile& page : pages_) {
    page.write(text);
    page.close();
  }
}

GridHeader CaveOutputs::with_tileset(GridHeader header, const std::string& pattern, std::int64_t index) const {
  if (extension_of(pattern) != ".tmx") return header;
  header.tileset = tileset_of(pattern, index + 1, request_);
  header.tileset_exists = request_.tileset.empty() ? index > 0 && header.tileset == tileset_of(pattern, index, request_)
                                                   : std::filesystem::exists(header.tileset);
  return header;
}

void CaveOutputs::write(std::int64_t index, const CaveFacts& facts, const BandSource& source) {
  const GridHeader header{facts.recipe.size, record_of(facts), request_.scale, request_.look, facts.spawn};
  GridHeader as_shown = header;
  if (request_.invert) assign(as_shown.facts, "invert", true);
  std::vector<std::string> files;
  std::vector<std::pair<std::unique_ptr<GridWriter>, bool>> writers;  // Each with whether it is inverted.
  std::list<OutputFile> coloured;
  for (const std::string& pattern : patterns_) {
    const std::string& name = files.emplace_back(numbered_name(pattern, index + 1, request_.count));
    if (facts.position) require_grid_output(name, header);
    const bool inverted = request_.invert && extension_of(name) != ".h5" && extension_of(name) != ".tmx";
    if (request_.color_regions && extension_of(name) == ".png") {
      coloured.emplace_back(name);
    } else {
      writers.emplace_back(open_grid_writer(name, with_tileset(inverted ? as_shown : header, pattern, index)),
                           inverted);
    }
  }
  if (auto extra = hooks_.writer ? hooks_.writer(header) : nullptr)
    writers.emplace_back(std::move(extra), request_.invert);
  BitGrid whole = albums_.paths().empty() && coloured.empty() ? BitGrid() : BitGrid(header.size);
  std::optional<Measurer> measurer;
  const bool wraps = request_.recipe.edge == Edge::wrap && !request_.recipe.window;
  if (request_.measure) measurer.emplace(header.size.width, wraps, request_.connectivity, isa_);

  const Tally sum = source([&](const Band& band) {
    if (measurer) measurer->add(band);
    BitGrid negative = request_.invert ? band.grid : BitGrid();
    negative.invert();
    for (const auto& [writer, inverted] : writers)
      writer->write({inverted ? negative : band.grid, band.top, band.rows});
    if (!whole.empty()) whole.paste(band.grid, {{}, {whole.width(), band.rows}}, {0, band.top});
  });
  for (const auto& writer : writers) writer.first->close(sum);
  for (OutputFile& file : coloured)
    write_region_picture(file, header, label(whole, false, {wraps, request_.connectivity, {}, isa_}));
  for (const auto& writer : writers) writer.first->publish();
  for (OutputFile& file : coloured) file.publish();
  for (OutputFile& page : pages_) page.publish();
  albums_.add(index, std::move(whole), facts, as_shown);
  if (index + 1 == request_.count) files.insert(files.end(), shared_paths_.begin(), shared_paths_.end());

  const std::optional<Measures> measures = measurer ? std::optional(measurer->finish()) : std::nullopt;
  if (hooks_.made) hooks_.made({facts, sum.walls, grid_digest(header.size, sum), measures, files});
}

}  // namespace doline
