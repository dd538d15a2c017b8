#include "run/cave/cave_outputs.hpp"

#include <algorithm>

#include "cave/regions/labels.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/endless.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::size_t strip_steps = 8;
constexpr std::int64_t max_animated_steps = 10'000;

}  // namespace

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
    : request_(request), hooks_(hooks), isa_(isa) {
  const GridHeader header{request.recipe.size, {}, request.scale};
  bool pictured = false;
  std::vector<std::string> extensions = grid_extensions();
  extensions.emplace_back(".gif");
  for (const std::string& output : request.outputs) {
    if (output == "-") continue;
    require_extension(output, extensions);
    const bool png = extension_of(output) == ".png";
    pictured = pictured || png;
    if (extension_of(output) == ".gif") {
      if (request.count == 1 &&
          (request.recipe.total_steps() > max_animated_steps || !request.run.checkpoint.empty())) {
        refuse("{}: a GIF shows at most {} steps, made in one go; use fewer, and no `checkpoint`", output,
               max_animated_steps);
      }
      animations_.emplace_back(output, header.size, request.scale);
    } else if (png && request.strip) {
      require_memory(BitGrid::bytes_for(header.size) * 2 * (strip_steps + 2), named("strip"));
      require_grid_output(output, header);
      strips_.push_back(output);
    } else if (png && request.count > 1 && !has_number_slot(output, request.count)) {
      if (request.color_regions)
        refuse("`color_regions` needs a picture for each cave; put {{}} in the name {}", output);
      const std::size_t caption =
          std::to_string(request.drift ? static_cast<Seed>(request.count) : request.recipe.seed).size() + 1;
      sheets_.emplace_back(output, SheetLayout{header.size, request.count, 0, request.scale, caption});
    } else {
      require_grid_output(numbered_name(output, 1, request.count), header);
      patterns_.push_back(output);
      continue;
    }
    shared_paths_.push_back(output);
  }
  require_apart(patterns_, shared_paths_, request);
  if ((request.strip || request.color_regions) && !pictured)
    refuse("{} needs `output=FILE.png`", request.strip ? named("strip") : named("color_regions"));
}

void CaveOutputs::show_on(Area area) {
  shown_area_ = area;
  animations_.clear();
  for (const std::string& path : shared_paths_) {
    if (extension_of(path) == ".gif") animations_.emplace_back(path, area.size, request_.scale);
  }
}

void CaveOutputs::show_step(const BitGrid& cave) {
  BitGrid shown = cave;
  if (request_.invert) shown.invert();
  for (Animation& animation : animations_) animation.add(shown, request_.recipe.total_steps() > 30 ? 8 : 40);
  if (!strips_.empty() && first_steps_.size() <= strip_steps) first_steps_.push_back(std::move(shown));
}

void CaveOutputs::add_to_pictures(BitGrid cave, const CaveFacts& facts, const GridHeader& header, bool last) {
  if (shown_area_) cave = reframed(cave, facts.position.value(), *shown_area_);
  if (request_.invert) cave.invert();
  for (ContactSheet& sheet : sheets_) {
    sheet.add(cave, facts.frame ? std::to_string(*facts.frame) : std::to_string(facts.recipe.seed));
    if (last) sheet.publish();
  }
  for (Animation& animation : animations_) {
    animation.add(cave, request_.count == 1 ? 200 : request_.drift ? 10 : 60);
    if (last) animation.publish();
  }
  for (const std::string& path : strips_) {
    const bool shown = first_steps_.back() == cave;
    const std::int64_t count = std::ssize(first_steps_) + (shown ? 0 : 1);
    Record stored = picture_facts(header);
    assign(stored, "strip", true);
    ContactSheet strip(path, {cave.size(), count, count, header.scale, 1}, stored);
    for (std::size_t step = 0; step < first_steps_.size(); ++step) strip.add(first_steps_[step], std::to_string(step));
    if (!shown) strip.add(cave, "=");
    strip.publish();
  }
}

void CaveOutputs::write(std::int64_t index, const CaveFacts& facts, const BandSource& source) {
  const GridHeader header{facts.recipe.size, record_of(facts), request_.scale};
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
      writers.emplace_back(open_grid_writer(name, inverted ? as_shown : header), inverted);
    }
  }
  if (auto extra = hooks_.writer ? hooks_.writer(header) : nullptr)
    writers.emplace_back(std::move(extra), request_.invert);
  BitGrid whole = shared_paths_.empty() && coloured.empty() ? BitGrid() : BitGrid(header.size);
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
  const bool last = index + 1 == request_.count;
  add_to_pictures(std::move(whole), facts, as_shown, last);
  if (last) files.insert(files.end(), shared_paths_.begin(), shared_paths_.end());

  const std::optional<Measures> measures = measurer ? std::optional(measurer->finish()) : std::nullopt;
  if (hooks_.made) hooks_.made({facts, sum.walls, grid_digest(header.size, sum), measures, files});
}

}  // namespace doline
