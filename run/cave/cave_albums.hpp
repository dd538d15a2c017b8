// The pictures that hold several caves or steps: contact sheets, strips and GIFs.
#pragma once

#include <list>

#include "io/grid/animation.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/grid/grid_file.hpp"
#include "run/cave/cave_result.hpp"

namespace doline {

/// The spawn of a pattern whose top left is at `position`, on a grid of that area.
[[nodiscard]] std::optional<Spawn> reframed(std::optional<Spawn> spawn, Point position, Area area);

class CaveAlbums {
 public:
  /// The plan must outlive it.
  explicit CaveAlbums(const CavePlan& plan) : plan_(plan) {}

  /// Takes on a sheet, a strip or an animation. Throws InputError if it cannot be written.
  void open(const PlannedOutput& output);
  [[nodiscard]] bool empty() const { return outputs_.empty(); }

  /// If the plan films the steps, this takes the noise and each step before the cave is added.
  void show_step(const BitGrid& cave);

  /// Before the first step of an endless pattern is shown: the area that all its steps will have.
  void show_on(Area area);

  /// Adds cave number `index`, from 0, and publishes the pictures with the last.
  void add(std::int64_t index, BitGrid cave, const CaveFacts& facts, const GridHeader& header);

 private:
  // Sheets and animations draw squares, so they get hexagons as a grid of pixels.
  [[nodiscard]] Extent drawn_size(Extent cave) const;
  [[nodiscard]] int drawn_scale() const;
  [[nodiscard]] BitGrid drawn(const BitGrid& cave) const;

  void open_animation(const std::string& path, Extent cave);
  [[nodiscard]] std::vector<std::string> caption_of(Seed seed, std::int64_t frame) const;
  [[nodiscard]] SheetLayout sheet_layout() const;
  void animate(const BitGrid& cave, const std::optional<Spawn>& spawn, int hundredths_of_a_second);
  void write_strip(const std::string& path, const BitGrid& cave, const GridHeader& header) const;

  const CavePlan& plan_;
  std::vector<PlannedOutput> outputs_;
  std::list<ContactSheet> sheets_;
  std::list<Animation> animations_;
  std::vector<BitGrid> first_steps_;
  std::optional<Area> shown_area_;
};

}  // namespace doline
