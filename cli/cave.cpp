#include <algorithm>

#include "cli/command.hpp"
#include "cli/preview.hpp"
#include "cli/safekeeping.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/cave_run.hpp"

namespace doline::cli {
namespace {

std::string cave_summary(const CaveResult& cave) {
  const CaveFacts& facts = cave.facts;
  const Recipe& recipe = facts.recipe;
  const bool from_noise = facts.input.path.empty();
  std::string line = to_string(recipe.size);
  const auto add = [&](const char* name, const auto& value) { line += fmt::format(", {} {}", name, value); };
  if (!from_noise) add("input", facts.input.path);
  if (facts.input.window) add("window", to_string(*facts.input.window));
  if (recipe.is_plain()) {
    add("rule", to_string(recipe.stages.front().rule));
  } else {
    line += ", stage";
    for (const Stage& stage : recipe.stages) line += ' ' + to_string(stage);
  }
  if (from_noise && !facts.noise.varies()) add("fill", recipe.fill);
  if (!facts.noise.fill_by_depth.empty()) add("fill by depth", to_string(facts.noise.fill_by_depth));
  if (!facts.noise.fill_map.empty()) add("fill map", facts.noise.fill_map);
  if (facts.position) add("infinite, top left at", to_string(*facts.position));
  if (!recipe.window && !facts.position) add("edge", to_string(recipe.edge));
  if (recipe.window) add(facts.noise.chunk ? "chunk" : "window", to_string(facts.noise.chunk.value_or(*recipe.window)));
  if (lookup(record_of(facts), "seed") != Value()) add("seed", recipe.seed);
  if (facts.frame) add("frame", *facts.frame);
  if (facts.spawn) {
    for (const char* name : {"start", "exit"}) add(name, to_text(lookup(record_of(facts), name)));
  }
  for (const Placement& stamp : facts.stamps) add("stamp", to_string(StampOrder{stamp.name, stamp.area.corner}));
  if (!facts.objects.empty()) line += ", " + counted(std::ssize(facts.objects), "object");
  line += ", " + counted(facts.steps, "step");
  if (recipe.settles())
    line += facts.period != 0 ? fmt::format(" (settled, period {})", facts.period) : " (not settled)";
  if (facts.activity) line += fmt::format(", activity {:.3g}", *facts.activity);
  return line + fmt::format(": {:.1f}% wall, digest {}", 100 * cave.wall_share(), cave.digest);
}

std::string measures_summary(const Measures& measures, bool is_3d) {
  return fmt::format(
      "{} of floor, the largest with {}; {}; {} {}; the floor {} the cave; mean region {:.1f}, correlation length "
      "{:.2f}",
      counted(measures.regions.count, "region"), counted(measures.regions.largest, "cell"),
      counted(measures.islands, "island"), is_3d ? "surface area" : "perimeter", measures.perimeter,
      measures.regions.spans ? "spans" : "does not span", measures.mean_region, measures.correlation_length);
}

class CaveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "cave",
            .summary = "Make a cave, or run a rule on a saved grid",
            .operands = "",
            .examples = {"--size 256x256 --rule 3,4 --fill 0.4 --steps 7 --edge wall --scale 3 -o cave.png",
                         "--preset roguebasin --size 80x50 --border 1 --min-region 10 --connect --spawn -o level.tmx",
                         "--size 128x128x128 -o cave.png -o cave.glb",
                         "--neighborhood hex --size 60x40 --connect -o map.png -o map.tmx",
                         "--count 16 --size 128 --seed 1 -o sheet.png", "--input huge.h5 --shrink 256 -o overview.png",
                         "--input glider.rle --size 64 --edge wrap --steps 100 -o -",
                         "--size 16384 --rule life --steps 1e6 --checkpoint soup --every 10m -o soup.h5"},
            .takes_device = true};
  }

  Settings settings() override { return settings_of(request_) + Settings{safekeeping_.setting()}; }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    safekeeping_.arrange(request_.run, "cave", console);
    const bool prints = std::ranges::count(request_.output.paths, "-") > 0;
    const CommonOptions& options = console.options();
    if (prints && options.json)
      refuse("-o - cannot be used with --json, since both use standard output; write to a file");
    const auto writes = [&](const char* extension) {
      return std::ranges::count(request_.output.paths, extension, extension_of) > 0;
    };
    if (request_.shape.outlines && !options.json && !writes(".json") && !writes(".svg"))
      refuse("--outlines needs --json, -o FILE.json or -o FILE.svg");
    if (prints) console.reserve_output();
    const bool previews = request_.output.paths.empty() && !options.json && !options.quiet;

    CaveResult first;
    std::vector<std::string> caves;  // As JSON, which is far smaller.
    std::int64_t made = 0;
    CaveHooks hooks;
    hooks.writer = [&](const GridHeader& header) {
      if (prints && made > 0) print("\n");
      return prints                             ? open_txt_stream(print)
             : previews && !header.size.is_3d() ? open_preview(header.size, console)
                                                : nullptr;
    };
    hooks.made = [&](const CaveResult& cave) {
      if (made++ == 0 && options.json) first = cave;
      console.say(cave_summary(cave));
      if (cave.measures) console.say(measures_summary(*cave.measures, cave.facts.recipe.size.is_3d()));
      console.say_written(cave.files);
      if (options.json) caves.push_back(to_json(record_of(cave), features_of(cave.facts)));
    };
    hooks.deliver = [&] {
      console.report([&](JsonWriter& json) {
        write_features(json.values(record_of(first)), features_of(first.facts));
        if (!call.given.contains(key::count)) return;
        json.value("count", request_.noise.count).list("caves");
        for (const std::string& cave : caves) json.encoded({}, cave);
        json.end();
      });
      flush_output();
    };
    run_cave(request_, hooks, console.context());
    return 0;
  }

 private:
  CaveRequest request_;
  Safekeeping safekeeping_;
};

}  // namespace

std::unique_ptr<Command> cave_command() { return std::make_unique<CaveCommand>(); }

}  // namespace doline::cli
