// Sending each cave of a request to all its outputs, in one pass.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "io/grid/animation.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/grid/grid_file.hpp"
#include "run/cave/cave_result.hpp"
#include "run/cave/output_names.hpp"

namespace doline {

/// How a caller takes part.
struct CaveHooks {
  /// Gives the grid that the request calls its `input`, in place of a file.
  std::function<BitGrid()> input{};
  /// A further writer for each cave, such as for the output "-". It may return null.
  std::function<std::unique_ptr<GridWriter>(const GridHeader&)> writer{};
  /// Gets each cave's result, once its files are written.
  std::function<void(const CaveResult&)> made{};
  /// Gives the pins that the request calls its `mask`, in place of a file.
  std::function<Pins()> mask{};
};

/// Hands a cave's bands to a consumer, and returns their tally.
using BandSource = std::function<Tally(const std::function<void(const Band&)>&)>;

/// A grid that is held whole, as a source.
[[nodiscard]] BandSource bands_of(const BitGrid& grid, const Context& context);

class CaveOutputs {
 public:
  /// Throws InputError if any output cannot be written.
  CaveOutputs(const CaveRequest& request, const CaveHooks& hooks, Isa isa);

  /// Whether an output is of the steps. If so, `show_step` takes the noise and each step before the cave is written.
  [[nodiscard]] bool shows_steps() const { return request_.count == 1 && (!animations_.empty() || !strips_.empty()); }
  void show_step(const BitGrid& cave);

  /// Before the first step of an endless pattern is shown: the area that all its steps will have.
  void show_on(Area area);

  /// Writes cave number `index`, from 0. Its files are published only when all of them are complete, and those of many
  /// caves with the last cave.
  void write(std::int64_t index, const CaveFacts& facts, const BandSource& source);

 private:
  void add_to_pictures(BitGrid cave, const CaveFacts& facts, const GridHeader& header, bool last);

  const CaveRequest& request_;
  const CaveHooks& hooks_;
  Isa isa_;
  std::vector<std::string> patterns_;
  std::vector<std::string> shared_paths_;  ///< Of the three kinds below.
  std::list<ContactSheet> sheets_;
  std::list<Animation> animations_;
  std::vector<std::string> strips_;
  std::vector<BitGrid> first_steps_;
  std::optional<Area> shown_area_;
};

}  // namespace doline
