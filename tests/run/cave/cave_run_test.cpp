#include "run/cave/cave_run.hpp"

#include "run/across/inspect.hpp"
#include "tests/support/testing.hpp"

namespace doline {
namespace {

Record cave_result(const CaveRequest& request, const Context& context = {}) {
  Record result;
  run_cave(request, {.made = [&](const CaveResult& cave) { result = record_of(cave); }}, context);
  return result;
}

}  // namespace

TEST(CaveRun, StoppedAtEveryCheckpointItStillEndsTheSame) {
  for (const Recipe& recipe : {Recipe{.size = {100, 70}, .stages = {{life, 90}}, .edge = Edge::wrap},
                               Recipe{.size = {100, 70}, .stages = {{life, 90}}, .window = Point{-9, 4}},
                               Recipe{.size = {100, 70}, .stages = {{threshold_rule(3, 4), settle}}}}) {
    const ScratchFolder folder;
    const CaveRequest request{{.recipe = recipe}, {}, {.checkpoint = folder.path, .every_count = 7, .resume = true}};
    Record result;
    int stops = 0;
    while (result.empty()) {
      try {
        result = cave_result(request, {.cancelled = [] { return true; }});
      } catch (const Stopped&) {
        ++stops;
      }
    }
    EXPECT_GT(stops, 1);
    EXPECT_EQ(result, cave_result({{.recipe = recipe}}));
    EXPECT_EQ(lookup(inspect(folder.path, {}, {}).facts, "digest"), lookup(result, "digest"));
    EXPECT_EQ(list_checkpoints(folder.path).size(), 3U);
  }
}

TEST(CaveRun, AFolderHasOneHolder) {
  const ScratchFolder folder;
  const RunFolder held(folder.path, {});
  EXPECT_REFUSED(RunFolder(folder.path, {}), "in use");
}

TEST(CaveRun, FilesAreNumbered) {
  EXPECT_EQ(numbered_name("a.b/c.txt", 7, 100), "a.b/c-007.txt");
  EXPECT_EQ(numbered_name("c{}.png", 7, 10), "c07.png");
  EXPECT_EQ(numbered_name("c%03d.png", 7, 9), "c007.png");
  EXPECT_EQ(numbered_name("40%dense.png", 1, 1), "40%dense.png");
}

}  // namespace doline
