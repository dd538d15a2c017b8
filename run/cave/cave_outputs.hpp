// Sending each cave of a plan to all its outputs, in one pass.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "io/grid/grid_file.hpp"
#include "run/cave/cave_albums.hpp"
#include "run/cave/cave_result.hpp"
#include "run/cave/output_names.hpp"

namespace doline {

/// How a caller takes part.
struct CaveHooks {
  /// Gives the grid that the request calls its `input`, in place of a file.
  std::function<StoredGrid()> input{};
  /// A further writer for each cave, such as for the output "-". It may return null.
  std::function<std::unique_ptr<GridWriter>(const GridHeader&)> writer{};
  /// Gets each cave's result, once its files are written.
  std::function<void(const CaveResult&)> made{};
  /// The masks and stamps that are not files, by the names that the request gives them.
  std::map<std::string, Pins> pins{};
  /// The request's `fill_map`, if that is not a file.
  std::optional<FillMap> fill_map{};
  /// Reports the result once all files are written. If it fails, a long job is saved.
  std::function<void()> deliver{};
};

/// Hands a cave's bands to a consumer, and returns their tally. The consumer is empty if no output needs the cells.
using BandSource = std::function<Tally(const std::function<void(const Band&)>&)>;

/// A grid that is held whole, as a source.
[[nodiscard]] BandSource bands_of(const BitGrid& grid, const Context& context);

class CaveOutputs {
 public:
  /// Throws InputError if any output cannot be written.
  CaveOutputs(const CavePlan& plan, const CaveHooks& hooks, const Context& context);

  [[nodiscard]] CaveAlbums& albums() { return albums_; }

  /// If the plan has a page, this takes its text before the cave is written.
  void set_page(std::string_view text);

  /// Writes cave number `index`, from 0. Its files are published only when all of them are complete, and those of many
  /// caves with the last cave.
  void write(std::int64_t index, const CaveFacts& facts, const BandSource& source);

 private:
  [[nodiscard]] GridHeader with_tileset(GridHeader header, const std::string& pattern, std::int64_t index) const;

  const CavePlan& plan_;
  const CaveHooks& hooks_;
  const Context& context_;
  std::vector<PlannedOutput> patterns_;    ///< Those with a file for each cave.
  std::vector<std::string> shared_paths_;  ///< Of the two kinds below.
  CaveAlbums albums_;
  std::list<OutputFile> pages_;
};

}  // namespace doline
