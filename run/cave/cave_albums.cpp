#include "run/cave/cave_albums.hpp"

#include <algorithm>

#include "cave/step/endless.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/hex_picture.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::size_t strip_steps = 8;

}  // namespace

Extent CaveAlbums::drawn_size(Extent cave) const {
  return plan_.recipe.lattice().is_hex() ? HexPicture(cave, plan_.output.scale).size() : cave;
}

int CaveAlbums::drawn_scale() const { return plan_.recipe.lattice().is_hex() ? 1 : plan_.output.scale; }

BitGrid CaveAlbums::drawn(const BitGrid& cave) const {
  return plan_.recipe.lattice().is_hex() ? HexPicture(cave.size(), plan_.output.scale).walls_of(cave) : cave;
}

void CaveAlbums::open_animation(const std::string& path, Extent cave) {
  animations_.emplace_back(path, drawn_size(cave), drawn_scale(), plan_.output.look.palette());
}

void CaveAlbums::open(const PlannedOutput& output) {
  const Extent size = plan_.recipe.size;
  if (output.kind == OutputKind::animation) {
    open_animation(output.path, size);
  } else if (output.kind == OutputKind::strip) {
    require_memory(BitGrid::bytes_for(size) * 2 * (strip_steps + 2), named(key::strip));
    require_grid_output(output.path, {size, {}, plan_.output.scale});
  } else {
    // The one that stays needs the fill, which may not be found yet.
    const ContactSheet trial(output.path, sheet_layout());
  }
  outputs_.push_back(output);
}

/// All that sets a cave apart, or that was not given.
std::vector<std::string> CaveAlbums::caption_of(Seed seed, std::int64_t frame) const {
  const NoiseSource& noise = *plan_.noise();
  if (!noise.wall_share && !noise.drift) return {std::to_string(seed)};
  std::vector<std::string> lines{fmt::format("SEED {}", seed)};
  if (noise.wall_share) lines.push_back(fmt::format("FILL {:.12G}", plan_.recipe.fill));
  if (noise.drift) lines.push_back(fmt::format("COUNT {}", frame));
  return lines;
}

SheetLayout CaveAlbums::sheet_layout() const {
  const Seed first = plan_.recipe.seed;
  const NoiseSource& noise = *plan_.noise();
  const auto tries = static_cast<Seed>(plan_.count() * (noise.require_floor > 0 ? noise.max_tries : 1));
  const std::vector<std::string> longest = caption_of(std::max(first, first + tries), plan_.count());
  const std::size_t length = std::ranges::max(longest, {}, &std::string::size).size();
  return {drawn_size(plan_.recipe.size),
          plan_.count(),
          0,
          drawn_scale(),
          std::max(length, std::to_string(first).size() + 1),
          longest.size(),
          plan_.output.look};
}

void CaveAlbums::show_on(Area area) {
  shown_area_ = area;
  animations_.clear();
  for (const auto& [path, kind] : outputs_) {
    if (kind == OutputKind::animation) open_animation(path, area.size);
  }
}

void CaveAlbums::animate(const BitGrid& cave, const std::optional<Spawn>& spawn, int hundredths_of_a_second) {
  constexpr int hundredths_a_slice = 8;
  const CaveLook& look = plan_.output.look;
  const int scale = plan_.output.scale;
  for (std::int64_t z = 0; z < cave.size().slices(); ++z) {
    const auto draw = [&](int y, std::uint8_t* pixels) {
      if (plan_.recipe.lattice().is_hex()) return HexPicture(cave.size(), scale).draw(y, cave, look, spawn, pixels);
      if (!cave.size().is_3d()) return look.draw({cave}, y, spawn, scale, pixels);
      for (std::int64_t x = 0; x < cave.width(); ++x)
        std::fill_n(pixels + x * scale, scale, look.mark_at({x, y, z}, spawn).value_or(cave.wall({x, y, z}) ? 1 : 0));
    };
    for (Animation& animation : animations_)
      animation.add(draw, cave.size().is_3d() ? hundredths_a_slice : hundredths_of_a_second);
  }
}

void CaveAlbums::show_step(const BitGrid& cave) {
  BitGrid shown = cave;
  if (plan_.output.invert) shown.invert();
  animate(shown, {}, plan_.recipe.total_steps() > 30 ? 8 : 40);
  if (plan_.output.strip && first_steps_.size() <= strip_steps) first_steps_.push_back(std::move(shown));
}

void CaveAlbums::write_strip(const std::string& path, const BitGrid& cave, const GridHeader& header) const {
  const bool shown = first_steps_.back() == cave && !header.look.show_spawn;
  const std::int64_t count = std::ssize(first_steps_) + (shown ? 0 : 1);
  Record stored = picture_facts(header);
  assign(stored, "strip", true);
  ContactSheet strip(path, {drawn_size(cave.size()), count, count, drawn_scale(), 1, 1, header.look}, stored);
  for (std::size_t step = 0; step < first_steps_.size(); ++step)
    strip.add({drawn(first_steps_[step]), {std::to_string(step)}});
  if (!shown) strip.add({drawn(cave), {"="}, {}, header.spawn});
  strip.publish();
}

void CaveAlbums::add(std::int64_t index, BitGrid cave, const CaveFacts& facts, const GridHeader& header) {
  if (outputs_.empty()) return;
  GridHeader shown = header;
  if (shown_area_) {
    cave = reframed(cave, facts.position.value(), *shown_area_);
    shown.spawn = reframed(header.spawn, facts.position.value(), *shown_area_);
  }
  if (plan_.output.invert) cave.invert();
  for (const auto& [path, kind] : outputs_) {
    if (kind == OutputKind::strip) write_strip(path, cave, shown);
    if (kind == OutputKind::sheet && index == 0) sheets_.emplace_back(path, sheet_layout());
  }
  for (ContactSheet& sheet : sheets_)
    sheet.add({drawn(cave), caption_of(facts.recipe.seed, index + 1), picture_facts(header), shown.spawn});
  animate(cave, shown.spawn, plan_.count() == 1 ? 200 : plan_.drifts() ? 10 : 60);
  if (index + 1 < plan_.count()) return;
  for (ContactSheet& sheet : sheets_) sheet.publish();
  for (Animation& animation : animations_) animation.publish();
}

std::optional<Spawn> reframed(std::optional<Spawn> spawn, Point position, Area area) {
  if (!spawn) return spawn;
  return Spawn{spawn->start + position - area.corner, spawn->exit + position - area.corner, spawn->distance};
}

}  // namespace doline
