#include "run/base/runner.hpp"

#include "io/game/evolution_file.hpp"
#include "io/grid/formats.hpp"
#include "run/across/resume.hpp"
#include "run/cave/cave_run.hpp"
#include "run/game/evolve_run.hpp"
#include "run/sweep/sweep_run.hpp"
#include "tests/support/testing.hpp"

namespace doline {
namespace {

/// A request as a later version has it, with two settings that no released run has. One has a default that gives the
/// old behaviour, and the other has not.
template <class Request>
struct Later {
  Request request{};
  int plain = 7;
  int improved = 2;

  Settings added() {
    return {integer_setting("plain", plain, 0, 9, ""),
            integer_setting("improved", improved, 0, 9, "").formerly(std::int64_t{0})};
  }
  Settings settings() { return settings_of(request) + added(); }
};

template <class Request>
void expect_to_resume(const char* name, Format format) {
  SCOPED_TRACE(name);
  const ScratchFolder folder;
  std::filesystem::copy(Path(DOLINE_STORED) / "0.1.0" / name, folder.path, std::filesystem::copy_options::recursive);
  const Context context;
  const auto agree = [&](Later<Request>& now, const Given& given) {
    Runner runner({.checkpoint = folder.path, .resume = true}, given, context);
    Later<Request> stored;
    runner.recall(format, stored.settings());
    runner.agree(without(now.settings(), {key::checkpoint, key::resume}), stored.settings());
  };

  Later<Request> resumed;
  std::ignore = ResumeRequest().restore_run(folder.path, resumed.settings());
  EXPECT_EQ(std::pair(resumed.plain, resumed.improved), std::pair(7, 0));
  agree(resumed, {});

  Later<Request> repeated{resumed.request};
  agree(repeated, {});
  EXPECT_EQ(std::pair(repeated.plain, repeated.improved), std::pair(7, 0));

  repeated.improved = 2;
  EXPECT_REFUSED(agree(repeated, {Key("improved")}), "improved is 2 here, but 0 in the run");
  repeated = {resumed.request, 8};
  EXPECT_REFUSED(agree(repeated, {Key("plain")}), "plain is 8 here, but 7 in the run");
}

}  // namespace

TEST(Runner, EveryStoredRunResumesOnceSettingsHaveBeenAdded) {
  expect_to_resume<CaveRequest>("cave-run", snapshot_format);
  for (const char* name : {"sweep-run", "shard-1", "shard-2"})
    expect_to_resume<SweepRequest>(name, sweep_checkpoint_format);
  for (const char* name : {"classic-run", "rater-run"}) expect_to_resume<EvolveRequest>(name, evolution_format);
}

}  // namespace doline
