#include "run/cave/cave_albums.hpp"

#include <algorithm>

#include "cave/step/endless.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/output_names.hpp"

namespace doline {
namespace {

constexpr std::size_t strip_steps = 8;

}  // namespace

void require_steps_to_show(const std::string& output, std::string_view kind, const CaveRequest& request) {
  constexpr std::int64_t most = 10'000;
  if (request.recipe.total_steps() > most || !request.run.checkpoint.empty())
    refuse("{}: {} shows at most {} steps, made in one go; use fewer, and no `checkpoint`", output, kind, most);
}

bool CaveAlbums::open(const std::string& output) {
  const Extent size = request_.recipe.size;
  const bool png = extension_of(output) == ".png";
  if (extension_of(output) == ".gif") {
    if (request_.count == 1) require_steps_to_show(output, "a GIF", request_);
    animations_.emplace_back(output, size, request_.scale, request_.look.palette());
  } else if (png && request_.strip) {
    require_memory(BitGrid::bytes_for(size) * 2 * (strip_steps + 2), named("strip"));
    require_grid_output(output, {size, {}, request_.scale});
  } else if (png && request_.count > 1 && !has_number_slot(output, request_.count)) {
    if (request_.color_regions)
      refuse("`color_regions` needs a picture for each cave; put {{}} in the name {}", output);
    const ContactSheet trial(output, sheet_layout());  // The one that stays needs the fill, which may not be found yet.
  } else {
    return false;
  }
  paths_.push_back(output);
  return true;
}

/// All that sets a cave apart, or that was not given.
std::vector<std::string> CaveAlbums::caption_of(Seed seed, std::int64_t frame) const {
  if (!request_.wall_share && !request_.drift) return {std::to_string(seed)};
  std::vector<std::string> lines{fmt::format("SEED {}", seed)};
  if (request_.wall_share) lines.push_back(fmt::format("FILL {:.12G}", request_.recipe.fill));
  if (request_.drift) lines.push_back(fmt::format("COUNT {}", frame));
  return lines;
}

SheetLayout CaveAlbums::sheet_layout() const {
  const Seed first = request_.recipe.seed;
  const auto tries = static_cast<Seed>(request_.count * (request_.require_floor > 0 ? request_.max_tries : 1));
  const std::vector<std::string> longest = caption_of(std::max(first, first + tries), request_.count);
  const std::size_t length = std::ranges::max(longest, {}, &std::string::size).size();
  return {request_.recipe.size, request_.count, 0, request_.scale, std::max(length, std::to_string(first).size() + 1),
          longest.size(),       request_.look};
}

void CaveAlbums::show_on(Area area) {
  shown_area_ = area;
  animations_.clear();
  for (const std::string& path : paths_) {
    if (extension_of(path) == ".gif")
      animations_.emplace_back(path, area.size, request_.scale, request_.look.palette());
  }
}

void CaveAlbums::animate(const BitGrid& cave, const std::optional<Spawn>& spawn, int hundredths_of_a_second) {
  const auto draw = [&](int y, std::uint8_t* pixels) { request_.look.draw({cave}, y, spawn, request_.scale, pixels); };
  for (Animation& animation : animations_) animation.add(draw, hundredths_of_a_second);
}

void CaveAlbums::show_step(const BitGrid& cave) {
  BitGrid shown = cave;
  if (request_.invert) shown.invert();
  animate(shown, {}, request_.recipe.total_steps() > 30 ? 8 : 40);
  if (request_.strip && first_steps_.size() <= strip_steps) first_steps_.push_back(std::move(shown));
}

void CaveAlbums::write_strip(const std::string& path, const BitGrid& cave, const GridHeader& header) const {
  const bool shown = first_steps_.back() == cave && !header.look.show_spawn;
  const std::int64_t count = std::ssize(first_steps_) + (shown ? 0 : 1);
  Record stored = picture_facts(header);
  assign(stored, "strip", true);
  ContactSheet strip(path, {cave.size(), count, count, header.scale, 1, 1, header.look}, stored);
  for (std::size_t step = 0; step < first_steps_.size(); ++step)
    strip.add({first_steps_[step], {std::to_string(step)}});
  if (!shown) strip.add({cave, {"="}, {}, header.spawn});
  strip.publish();
}

void CaveAlbums::add(std::int64_t index, BitGrid cave, const CaveFacts& facts, const GridHeader& header) {
  if (paths_.empty()) return;
  GridHeader shown = header;
  if (shown_area_) {
    cave = reframed(cave, facts.position.value(), *shown_area_);
    shown.spawn = reframed(header.spawn, facts.position.value(), *shown_area_);
  }
  if (request_.invert) cave.invert();
  for (const std::string& path : paths_) {
    if (extension_of(path) != ".png") continue;
    if (request_.strip) write_strip(path, cave, shown);
    if (!request_.strip && index == 0) sheets_.emplace_back(path, sheet_layout());
  }
  for (ContactSheet& sheet : sheets_)
    sheet.add({cave, caption_of(facts.recipe.seed, index + 1), picture_facts(header), shown.spawn});
  animate(cave, shown.spawn, request_.count == 1 ? 200 : request_.drift ? 10 : 60);
  if (index + 1 < request_.count) return;
  for (ContactSheet& sheet : sheets_) sheet.publish();
  for (Animation& animation : animations_) animation.publish();
}

std::optional<Spawn> reframed(std::optional<Spawn> spawn, Point position, Area area) {
  if (!spawn) return spawn;
  return Spawn{spawn->start + position - area.corner, spawn->exit + position - area.corner, spawn->distance};
}

}  // namespace doline
