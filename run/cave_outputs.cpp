#include "run/cave_outputs.hpp"

#include <algorithm>

#include "cave/measures.hpp"
#include "kernels/refuse.hpp"

namespace doline {
namespace {

struct Slot {
  std::size_t at;
  std::size_t length;
  std::size_t digits;
};

std::optional<Slot> number_slot(std::string_view pattern, std::int64_t count) {
  if (const auto at = pattern.rfind("{}"); at != std::string_view::npos)
    return Slot{at, 2, std::to_string(count).size()};
  const auto at = pattern.rfind('%');
  if (at == std::string_view::npos || count == 1) return std::nullopt;
  const std::string_view rest = pattern.substr(at + 1);
  if (rest.starts_with('d')) return Slot{at, 2, 1};
  if (rest.size() < 3 || rest[0] != '0' || rest[1] < '1' || rest[1] > '9' || rest[2] != 'd') return std::nullopt;
  return Slot{at, 4, static_cast<std::size_t>(rest[1] - '0')};
}

}  // namespace

std::string numbered_name(const std::string& pattern, std::int64_t number, std::int64_t count) {
  if (const auto slot = number_slot(pattern, count)) {
    return std::string(pattern).replace(slot->at, slot->length, fmt::format("{:0{}}", number, slot->digits));
  }
  if (count == 1) return pattern;
  const std::size_t stem = pattern.size() - Path(pattern).extension().string().size();
  return numbered_name(std::string(pattern).insert(stem, "-{}"), number, count);
}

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
  for (const std::string& output : request.outputs) {
    if (output == "-") continue;
    if (request.count > 1 && extension_of(output) == ".png" && !number_slot(output, request.count)) {
      const std::size_t caption = std::to_string(request.recipe.seed).size() + 1;
      sheets_.push_back(
          std::make_unique<ContactSheet>(output, SheetLayout{header.size, request.count, 0, request.scale, caption}));
      sheet_paths_.push_back(output);
    } else {
      require_grid_output(numbered_name(output, 1, request.count), header);
      patterns_.push_back(output);
    }
  }
}

void CaveOutputs::write(std::int64_t index, Record facts, const BandSource& source) {
  const GridHeader header{request_.recipe.size, facts, request_.scale};
  std::vector<std::string> files;
  std::vector<std::unique_ptr<GridWriter>> writers;
  for (const std::string& pattern : patterns_) {
    files.push_back(numbered_name(pattern, index + 1, request_.count));
    writers.push_back(open_grid_writer(files.back(), header));
  }
  if (auto extra = hooks_.writer ? hooks_.writer(header) : nullptr) writers.push_back(std::move(extra));
  BitGrid whole = sheets_.empty() ? BitGrid() : BitGrid(header.size);

  std::optional<Measurer> measurer;
  const bool wraps = request_.recipe.edge == Edge::wrap && !request_.recipe.window;
  if (request_.measure) measurer.emplace(header.size.width, wraps, request_.connectivity, isa_);

  const Tally sum = source([&](const Band& band) {
    if (measurer) measurer->add(band);
    for (const auto& writer : writers) writer->write(band);
    if (!whole.empty()) whole.paste(band.grid, {{}, {whole.width(), band.rows}}, {0, band.top});
  });
  for (const auto& writer : writers) writer->close(sum);
  for (const auto& writer : writers) writer->publish();
  for (const auto& sheet : sheets_) sheet->add(whole, to_text(lookup(facts, "seed")));
  if (index + 1 == request_.count) {
    for (const auto& sheet : sheets_) sheet->publish();
    files.insert(files.end(), sheet_paths_.begin(), sheet_paths_.end());
  }

  assign(facts, "walls", sum.walls);
  assign(facts, "wall_share", static_cast<double>(sum.walls) / static_cast<double>(header.size.cells()));
  assign(facts, "digest", grid_digest(header.size, sum));
  if (measurer) {
    const Measures found = measurer->finish();
    facts.insert(facts.end(), {{"regions", found.regions.count},
                               {"largest_region", found.regions.largest},
                               {"islands", found.islands},
                               {"perimeter", found.perimeter},
                               {"spans", found.regions.spans}});
  }
  assign(facts, "files", files);
  if (hooks_.made) hooks_.made(facts);
}

}  // namespace doline
