#include "cave/sweep/methods.hpp"

#include <algorithm>
#include <cmath>

#include "cave/regions/lattice_measures.hpp"
#include "cave/regions/level_measurer.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/tiles.hpp"
#include "cave/sweep/batch.hpp"
#include "kernels/gpu/device_levels.hpp"

namespace doline {
namespace {

/// Levels hold no more cells than this in one task.
constexpr std::int64_t most_level_cells = 1 << 24;

/// Nor is a cave held, for the sake of its list of steps, if it is larger than this and can be streamed.
constexpr std::int64_t most_held_cells = 1 << 30;

/// About when a cave of a monotone rule settles, at most fills and at the slowest.
constexpr double usual_settling = 100;
constexpr double slowest_settling = 2000;

/// Of a stack on a device. Larger caves go one by one, and get their rule's own circuit.
constexpr double stack_bytes = 0x1p25;
constexpr double most_stacked_bytes = 0x1p23;

/// On a device, a step on levels costs as much as one on bits at about this many fills.
constexpr std::int64_t least_fills_for_device_levels = 40;

double rounded_up(std::int64_t number, std::int64_t unit) {
  return static_cast<double>(unit * divide_up(number, unit));
}

bool has_own_kernels(const SweepPlan& plan) {
  return std::ranges::all_of(plan.rules, [](Rule rule) {
    return rule.lattice.is_classic() && compile({rule}).circuit < StageCode::Circuit::threshold;
  });
}

}  // namespace

Methods::Methods(const SweepPlan& plan, Extent size, std::int64_t fills, bool has_device)
    : plan_(plan),
      size_(size),
      fills_(fills),
      has_device_(has_device),
      own_kernels_(has_own_kernels(plan)),
      bands_(choose_bands()),
      bits_(choose_for_bits()),
      levels_(!plan.options.activity && (has_device ? levels_pay_on_device() : levels_pay())) {}

std::int64_t Methods::most_steps() const { return std::max<std::int64_t>(std::ranges::max(plan_.steps), 0); }

/// A band is to stay in the L2 cache, but be high enough to be worth its halo.
LevelBands Methods::choose_bands() const {
  if (!plan_.lattice().is_classic()) return {size_.rows(), 0};
  const std::int64_t halo = most_steps();
  const std::int64_t rows = 64 * divide_up(std::max({(1 << 18) / size_.width, 8 * halo, std::int64_t{128}}), 64);
  if (plan_.options.measure || rows + 2 * halo >= size_.height) return {size_.height, 0};
  return {rows, halo};
}

Method Methods::choose_for_bits() const {
  const bool activity = plan_.options.activity;
  if (has_device_ && !activity && DeviceGrids::bytes_for(size_) <= most_stacked_bytes) return Method::device_bits;
  const bool sparse = std::ranges::any_of(plan_.stages, [](const Stage& stage) { return stage.sparse >= 0; });
  if (CaveBatch::suits(size_) && !sparse && !has_device_ && plan_.lattice().is_classic()) return Method::batch;
  // Streaming keeps a cave in the cache, which is worth making it two or three times.
  const bool streams = can_stream({size_, {{plan_.rules[0], most_steps()}}}) &&
                       (plan_.steps.size() < 4 || size_.cells() > most_held_cells);
  return plan_.steps.size() > 1 && !streams && !activity ? Method::held : Method::single;
}

bool Methods::levels_pay() const {
  // Levels of one byte must be able to count the neighbours, and are measured only on squares.
  if (plan_.lattice().neighbours() >= UINT8_MAX ||
      (plan_.options.measure && is_measured_whole(size_, plan_.options.connectivity)))
    return false;
  if (static_cast<double>(size_.width + 2) * static_cast<double>(bands_.rows + 2 * bands_.halo) >
          1.01 * most_level_cells ||
      costs(Method::levels).bytes > 0x1p29)
    return false;
  const auto rules = static_cast<double>(std::min<std::size_t>(plan_.rules.size(), 8));
  const auto curves = static_cast<double>(plan_.steps.size());
  const auto for_a_rule = [&](Method method, double starts, double settling) {
    const TaskCosts task = costs(method);
    return starts * task.start + std::min(static_cast<double>(most_steps()), settling) * task.step +
           curves * task.result;
  };
  const double each_fill = bits_ == Method::batch
                               ? for_a_rule(bits_, 1 / rules, INFINITY) / lanes
                               : for_a_rule(bits_, bits_ == Method::held ? 1 : curves, usual_settling);
  constexpr double margin = 1.25;  // Levels lean more on the cache, so they must promise a clear gain.
  return margin * for_a_rule(Method::levels, 1 / rules, slowest_settling) * static_cast<double>(band_count()) <
         each_fill * static_cast<double>(fills_);
}

bool Methods::levels_pay_on_device() const {
  // Measuring is on the CPU, where levels pay sooner.
  const std::int64_t least = plan_.options.measure ? least_fills_for_device_levels / 2 : least_fills_for_device_levels;
  // A block may also have a part of one more fill at each end.
  return plan_.lattice().is_classic() && fills_ >= least && fills_ + 2 <= DeviceLevels::most_fills &&
         size_.cells() <= most_level_cells;
}

std::int64_t Methods::stack_size(Method method) const {
  const double bytes = method == Method::device_bits
                           ? DeviceGrids::bytes_for(size_)
                           : 2 * static_cast<double>(size_.cells()) + 4 * static_cast<double>(fills_);
  // Fewer if they take many steps, so that a task does not put off a checkpoint for long.
  const double length = std::clamp(static_cast<double>(most_steps()) / 64, 1.0, 64.0);
  return static_cast<std::int64_t>(std::clamp(stack_bytes / length / bytes, 1.0, 0x1p16));
}

Method Methods::of(std::int64_t curve) const {
  const Stage stage = plan_.key_of(curve).stage;
  // Where a cave stops settling depends on its fill, and that shows in the cells that blink.
  if (stage.steps == settle) return Method::single;
  if (!levels_ || !(plan_.all_monotone || (plan_.stages.empty() && is_monotone(stage)))) return bits_;
  return has_device_ ? Method::device_levels : Method::levels;
}

TaskCosts Methods::costs(Method method) const {
  const auto cells = static_cast<double>(size_.cells());
  const bool measure = plan_.options.measure;
  const Lattice lattice = plan_.lattice();
  if (is_on_device(method)) {
    // As on a slow device, so that a wave is short on any. Its memory allows four tasks at once, of which some may
    // measure while others step.
    const bool levels = method == Method::device_levels;
    const double step = levels ? 2 * cells : 0.4 * DeviceGrids::bytes_for(size_);
    return {step, step, measure ? (levels ? 27 : 2) * cells : 0.2 * step, 16 * stack_bytes};
  }
  if (method == Method::levels) {
    const Extent band{size_.width, bands_.rows + 2 * bands_.halo};
    const int bytes = FillScale::bytes_for(fills_);
    const auto rows = static_cast<double>(band.height);
    const double in_band = static_cast<double>(size_.width) * rows;
    const auto fills = static_cast<double>(fills_);
    const double noise = 0.6 + std::min(fills, 4096.0) / 1000;
    const double level_step = own_kernels_ ? 0.06 : lattice.is_classic() ? 0.16 : 0.1 + 0.05 * lattice.neighbours();
    const double out_of_cache = 1 + std::min(in_band / (1 << 21), 3.0);
    return {.start = 6000 + noise * rounded_up(size_.width, 64) * rows,
            .step = 100 + (2 + level_step * rounded_up(size_.width * bytes, 64)) * rows,
            .result = measure ? 27 * out_of_cache * in_band + 100 * fills : 0.3 * in_band + 5 * fills,
            .bytes = LevelField::bytes_for(band, bytes) + (measure ? LevelMeasurer::bytes_for(size_) : 0)};
  }
  const double bits = rounded_up(size_.width, 64) * static_cast<double>(size_.rows());
  const double measuring = measure ? 2000 + 1.7 * cells : 0;
  const double circuit = own_kernels_ ? 1 : lattice.is_wide() ? 4 * lattice.radius() : lattice.is_3d() ? 6 : 1.6;
  if (method == Method::batch)
    return {lanes * (60 + 0.06 * bits), lanes * (2 + 0.005 * circuit * bits), lanes * (10 + 0.005 * bits + measuring)};
  const double tiles = rounded_up(size_.width, 512) * static_cast<double>(size_.rows());
  const double held = plan_.options.activity ? 3 * BitGrid::bytes_for(size_) : 0;
  return {5000 + 0.1 * tiles, 0.007 * circuit * tiles, 2000 + 0.03 * tiles + measuring, held};
}

TaskCosts Methods::critical_costs(std::int64_t curve) const {
  const auto cells = static_cast<double>(size_.cells());
  if (is_monotone(plan_.recipe_of_curve(curve).stages))
    return {10'000 + 1.5 * cells,
            (own_kernels_                   ? 0.3
             : plan_.lattice().is_classic() ? 0.7
                                            : plan_.lattice().neighbours()) *
                cells,
            8 * cells, critical_bytes(size_)};
  const TaskCosts cave = costs(Method::single);
  const auto fills = static_cast<double>(plan_.fills.size());
  return {fills * cave.start, fills * cave.step, fills * (2000 + cells), 5 * cells};
}

double Methods::steps_of(std::int64_t curve) const {
  const Stage stage = plan_.key_of(curve).stage;
  const auto steps = static_cast<double>(stage.steps == settle ? plan_.options.max_steps : stage.steps);
  if (!is_monotone(stage) || !plan_.stages.empty()) return steps;
  return of(curve) == Method::batch ? steps
                                    : std::min(steps, stage.steps == settle ? 4 * usual_settling : slowest_settling);
}

}  // namespace doline
