#include "kernels/gpu/device_grids.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/gpu/strips.hpp"

namespace doline {
namespace {

std::vector<std::uint32_t> codes_of(std::span<const Rule> rules) {
  std::vector<std::uint32_t> codes;
  for (const Rule rule : rules) codes.insert(codes.end(), {rule.birth, rule.survival});
  return codes;
}

std::int64_t neighbour_mask(Lattice lattice, bool odd_row) {
  std::int64_t mask = 0;
  for (const Point offset : lattice.offsets(odd_row))
    mask |= std::int64_t{1} << (9 * offset.z + 3 * offset.y + offset.x + 13);
  return mask;
}

/// On a torus, the kernels repeat a short row until it fills a word.
std::int64_t repeats_in_word(Extent size, Edge edge) { return edge == Edge::wrap ? divide_up(32, size.width) : 1; }

}  // namespace

void require_steps_on(Device device, Lattice lattice) {
  if (!device.is_cpu() && lattice.is_wide()) refuse("a `device` cannot step a `radius` above 1; use `device=cpu`");
}

DeviceRules::DeviceRules(Accelerator& device, std::span<const Rule> rules)
    : codes(device, codes_of(rules)), count(std::ssize(rules)), lattice(rules[0].lattice) {
  require_steps_on({Device::Kind::opencl}, lattice);
}

bool same_bytes(const DeviceBuffer& a, const DeviceBuffer& b) {
  constexpr std::int64_t words_an_item = 256;
  Accelerator& device = a.device();
  const DeviceBuffer differs(device, std::vector<std::uint32_t>{0});
  const std::int64_t words = divide_up(a.bytes(), 8);
  const std::int64_t items = std::max(std::min(words, device.tuning.busy_items), words / words_an_item);
  device.run({"grids"}, "find_difference", {items, 16 * divide_up(words, items)}, {a, b, differs, a.bytes()});
  return differs.items<std::uint32_t>()[0] == 0;
}

std::int64_t rows_for_an_item(const Accelerator& device, std::int64_t columns_of_all, std::int64_t height) {
  return std::clamp<std::int64_t>(columns_of_all * height / (2 * device.tuning.busy_items), 4, 64);
}

DeviceGrids::DeviceGrids(Accelerator& device, Extent size, std::int64_t count)
    : size_(size), count_(count), cells_(device, 8 * row_words() * size.rows() * count) {}

DeviceGrids::DeviceGrids(Accelerator& device, const BitGrid& grid) : DeviceGrids(device, grid.size()) {
  cells_.write({0, 8 * row_words(), size_.rows(), 8 * grid.stride()}, grid.row(0));
}

double DeviceGrids::bytes_for(Extent size) {
  return 8.0 * static_cast<double>(divide_up(size.width, 64)) * static_cast<double>(size.rows());
}

void DeviceGrids::read(std::int64_t first_row, std::int64_t rows, BitGrid& target, std::int64_t target_row) const {
  cells_.read({8 * row_words() * first_row, 8 * row_words(), rows, 8 * target.stride()}, target.row(target_row));
}

void DeviceGrids::draw(std::span<const Noise> noises, Area area, Point from) {
  const std::int64_t rows = area.size.height;
  std::vector<std::uint64_t> numbers;
  for (const Noise& noise : noises) numbers.insert(numbers.end(), {noise.seed, least_floor(noise.fill)});
  const std::int64_t blocks = count_ * area.size.slices() * row_words() * divide_up((from.y & 63) + rows, 64);
  device().run({"noise"}, "draw_cells", {blocks, 500 + 300 * std::min<std::int64_t>((from.y & 63) + rows, 64)},
               {cells_, DeviceBuffer(device(), numbers), size_.width, size_.rows(), row_of(area.corner), rows,
                area.size.slices(), from.x >> 6, from.y, from.z});
}

DeviceGrids DeviceGrids::stepped_once(const DeviceRules& rules, std::int64_t count, int sparse, Edge edge) const {
  DeviceGrids next(device(), size_, count);
  const auto [width, height, depth] = size_;
  const auto edge_number = static_cast<std::int64_t>(edge);
  if (const Lattice lattice = rules.lattice; !lattice.is_classic()) {
    device().run({"steps"}, "step_any_lattice", {count * pitch() * size_.rows(), 300 + 25 * lattice.neighbours()},
                 {cells_, next.cells_, rules.codes, count_, count / rules.count, width, height, size_.slices(), pitch(),
                  edge_number, neighbour_mask(lattice, false), neighbour_mask(lattice, true)});
    return next;
  }
  const std::int64_t rows = rows_for_an_item(device(), count * pitch(), height);
  device().run(
      {"steps"}, "step_rows", {count * pitch() * divide_up(height, rows), 300 + 60 * std::min(rows, height)},
      {cells_, next.cells_, rules.codes, count_, count / rules.count, width, height, pitch(), edge_number, rows});
  if (sparse < 0) return next;
  device().run({"steps"}, "add_sparse_walls", {count * pitch() * height, 500 + 300 * repeats_in_word(size_, edge)},
               {cells_, next.cells_, count_, width, height, pitch(), edge_number, sparse});
  return next;
}

DeviceGrids DeviceGrids::stepped_in_strips(const DeviceProgram& program, int steps, Edge edge) const {
  DeviceGrids next(device(), size_);
  const Strips strips(size_, steps, device().tuning.busy_items);
  const std::int64_t row_work = 50 * steps + 20 * repeats_in_word(size_, edge);
  device().run(program, "step_strips", {strips.columns * strips.bands, (strips.rows + 2 * steps) * row_work},
               {cells_, next.cells_, size_.width, size_.height, pitch(), static_cast<std::int64_t>(edge), strips.rows,
                strips.columns, strips.bands, strips.inner_columns, strips.inner_bands});
  return next;
}

DeviceGrids DeviceGrids::cropped(Area area) const {
  DeviceGrids part(device(), area.size);
  device().run({"grids"}, "crop", {part.pitch() * area.size.rows(), 100},
               {cells_, part.cells_, size_.width, pitch(), size_.height, area.corner.x, row_of(area.corner),
                area.size.width, area.size.height, part.pitch()});
  return part;
}

void DeviceGrids::pin(const DeviceGrids& pins, bool as_wall) {
  device().run({"grids"}, "pin", {row_words() * size_.rows(), 30}, {cells_, pins.cells_, as_wall ? 1 : 0});
}

std::vector<Tally> DeviceGrids::tallies(std::int64_t first_row, std::int64_t rows, std::int64_t top,
                                        bool hashes) const {
  constexpr std::int64_t most_span = 256 * group_size;
  const std::int64_t words = rows * row_words();
  const std::int64_t parts = divide_up(words, most_span);
  const std::int64_t span = divide_up(words, parts);
  const DeviceBuffer sums(device(), count_ * parts * std::int64_t{sizeof(Tally)});
  device().run({"grids"}, "tally_words", {count_ * parts * group_size, 300 + 60 * span / group_size},
               {cells_, sums, row_words(), size_.rows(), first_row, rows, top, span, parts, hashes ? 1 : 0});
  std::vector<Tally> of_grids(static_cast<std::size_t>(count_));
  for (std::int64_t group = 0; const Tally& sum : sums.items<Tally>())
    of_grids[static_cast<std::size_t>(group++ / parts)] += sum;
  return of_grids;
}

Tally DeviceGrids::tally(std::int64_t first_row, std::int64_t rows, std::int64_t top) const {
  return tallies(first_row, rows, top, true)[0];
}

std::vector<std::int64_t> DeviceGrids::walls() const {
  std::vector<std::int64_t> all;
  for (const Tally& sum : tallies(0, size_.rows(), 0, false)) all.push_back(sum.walls);
  return all;
}

DeviceGrids noise_on_device(Accelerator& device, Extent size, Point from, const Noise& noise) {
  const std::int64_t skipped = from.x & 63;
  DeviceGrids grid(device, {skipped + size.width, size.height, size.depth});
  grid.draw({&noise, 1}, {{}, grid.size()}, from - Point{skipped, 0});
  return skipped == 0 ? std::move(grid) : grid.cropped({{skipped, 0}, size});
}

}  // namespace doline
