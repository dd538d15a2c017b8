#include "cli/safekeeping.hpp"

#include "kernels/base/refuse.hpp"

namespace doline::cli {

Setting Safekeeping::setting() {
  return switch_setting("no_checkpoint", off_, "Save nothing, even if the job is interrupted");
}

void Safekeeping::arrange(RunOptions& run, std::string_view command, const Call& call, Console& console) {
  folder_ = run.checkpoint;
  if (off_) {
    const std::string asking = run.checkpoint.empty() ? checkpoint_setting_in(call.given) : "checkpoint";
    if (!asking.empty()) refuse("`no_checkpoint` excludes {}; leave one of them out", named(asking));
    return;
  }
  const auto announce = [this, &console](const Path& folder, AutomaticFolder::Need need) {
    folder_ = folder.string();
    if (need == AutomaticFolder::Need::checkpoint)
      console.notify(fmt::format("saving this run in {0}; if it stops, continue with: doline resume {0}", folder_));
    if (need == AutomaticFolder::Need::result)
      console.notify(fmt::format("the result is saved in {0}; write it out with: doline resume {0} -o FILE", folder_));
    // A job that stops names its folder in its last message.
  };
  run.automatic = {.stem = fmt::format("doline-{}", command), .announce = announce};
}

}  // namespace doline::cli
