#include "run/inspect.hpp"

#include "kernels/refuse.hpp"
#include "run/cave_run.hpp"

namespace doline {
namespace {

Record describe_grid(const StoredGrid& stored, Isa isa) {
  const Extent size = stored.grid.size();
  const Tally sum = tally(stored.grid, isa);
  Record facts{{"kind", "cave"}, {"width", size.width}, {"height", size.height}};
  for (const auto& [name, value] : stored.facts) {
    if (lookup(facts, name) == Value()) assign(facts, name, value);
  }
  assign(facts, "walls", sum.walls);
  assign(facts, "wall_share", static_cast<double>(sum.walls) / static_cast<double>(size.cells()));
  assign(facts, "digest", grid_digest(size, sum));
  if (lookup(stored.facts, "steps") != Value()) assign(facts, "command", cave_command_line(stored.facts));
  return facts;
}

Record describe_hdf5(const Hdf5Reader& file, Isa isa) {
  Record facts = describe_grid(read_verified_snapshot(file, isa), isa);
  if (file.has("run")) {
    const Record run = file.attributes("run");
    const bool settles = lookup(run, "steps") == Value("settle");
    const std::int64_t goal = lookup_integer(run, settles ? "max_steps" : "steps");
    assign(facts, "total_steps", goal);
    assign(facts, "finished", lookup_integer(facts, "steps") >= goal || lookup(facts, "settled") == Value(true));
  }
  return facts;
}

Record describe_run(const Path& folder, Isa isa) {
  Record facts;
  read_newest_checkpoint(folder, {}, [&](const Hdf5Reader& file) { facts = describe_hdf5(file, isa); });
  std::vector<std::string> checkpoints;
  std::vector<std::string> damaged;
  for (const Path& path : list_checkpoints(folder)) {
    try {
      blame(path.filename().string(), [&] { return describe_hdf5(Hdf5Reader(path), isa); });
      checkpoints.push_back(path.filename().string());
    } catch (const InputError& error) {
      if (std::filesystem::exists(path)) damaged.emplace_back(error.what());
    }
  }
  assign(facts, "checkpoints", checkpoints);
  assign(facts, "damaged", damaged);
  assign(facts, "intact", damaged.empty());
  return facts;
}

}  // namespace

Record inspect(const Path& path, const Context& context) {
  if (std::filesystem::is_directory(path)) return describe_run(path, context.isa);
  if (!std::filesystem::exists(path)) refuse("{}: there is no such file or folder", path.string());
  Record facts = extension_of(path) == ".h5"
                     ? blame(path.string(), [&] { return describe_hdf5(Hdf5Reader(path), context.isa); })
                     : describe_grid(read_grid(path), context.isa);
  assign(facts, "intact", true);
  return facts;
}

}  // namespace doline
