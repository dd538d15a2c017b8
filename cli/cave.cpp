#include <algorithm>

#include "cli/command.hpp"
#include "cli/preview.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/cave_run.hpp"

namespace doline::cli {
namespace {

std::string cave_summary(const Record& cave) {
  const auto text = [&](std::string_view name) { return to_text(lookup(cave, name)); };
  std::string line = fmt::format("{}x{}", text("width"), text("height"));
  for (const char* name : {"input", text("stage").empty() ? "rule" : "stage", "fill", "edge",
                           text("chunk").empty() ? "window" : "chunk", "seed", "frame", "start", "exit"}) {
    if (!text(name).empty()) line += fmt::format(", {} {}", name, text(name));
  }
  line += ", " + counted(lookup_integer(cave, "steps"), "step");
  if (text("settled") == "true") line += fmt::format(" (settled, period {})", text("period"));
  if (text("settled") == "false") line += " (not settled)";
  return line +
         fmt::format(": {:.1f}% wall, digest {}", 100 * std::get<double>(lookup(cave, "wall_share")), text("digest"));
}

std::string measures_summary(const Record& cave) {
  return fmt::format("{} of floor, the largest of {}; {}; perimeter {}; the floor {} the cave",
                     counted(lookup_integer(cave, "regions"), "region"),
                     counted(lookup_integer(cave, "largest_region"), "cell"),
                     counted(lookup_integer(cave, "islands"), "island"), lookup_integer(cave, "perimeter"),
                     lookup(cave, "spans") == Value(true) ? "spans" : "does not span");
}

class CaveCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "cave",
            .summary = "Make or step a grid",
            .operands = "",
            .examples = {"--size 256x256 --rule 3,4 --fill 0.4 --steps 7 --edge wall --scale 3 -o cave.png",
                         "--preset roguebasin --size 80x50 --border 1 --min-region 10 --connect --spawn -o level.tmx",
                         "--count 16 --size 128 --seed 1 -o sheet.png",
                         "--input glider.rle --size 64 --edge wrap --steps 100 -o -",
                         "--size 16384 --rule life --steps 1e6 --checkpoint soup --every 10m -o soup.h5"}};
  }

  Settings settings() override { return settings_of(request_); }

  int run(const Call& call, Console& console) override {
    request_.given = call.given;
    const bool prints = std::ranges::count(request_.outputs, "-") > 0;
    const CommonOptions& options = console.options();
    if (prints && options.json) refuse("-o - excludes --json, since both use standard output; write to a file");
    if (prints) console.reserve_output();
    const bool previews = request_.outputs.empty() && !options.json && !options.quiet;

    Record first;
    std::vector<std::string> caves;  // As JSON, which is far smaller.
    std::int64_t made = 0;
    CaveHooks hooks;
    hooks.writer = [&](const GridHeader& header) {
      if (prints && made > 0) print("\n");
      return prints ? open_txt_stream(print) : previews ? open_preview(header.size, console) : nullptr;
    };
    hooks.made = [&](const Record& cave) {
      if (made++ == 0) first = cave;
      console.say(cave_summary(cave));
      if (request_.measure) console.say(measures_summary(cave));
      const auto files = std::get<std::vector<std::string>>(lookup(cave, "files"));
      if (!files.empty()) console.say("wrote " + join(files, ", "));
      if (options.json) caves.push_back(to_json(cave));
    };
    run_cave(request_, hooks, console.context());

    console.report([&](JsonWriter& json) {
      json.values(first);
      if (!call.given.contains("count")) return;
      json.value("count", request_.count).list("caves");
      for (const std::string& cave : caves) json.encoded({}, cave);
      json.end();
    });
    return 0;
  }

 private:
  CaveRequest request_;
};

}  // namespace

std::unique_ptr<Command> cave_command() { return std::make_unique<CaveCommand>(); }

}  // namespace doline::cli
