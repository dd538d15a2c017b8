#include "cli/safekeeping.hpp"

#include "kernels/base/refuse.hpp"

namespace doline::cli {

Setting Safekeeping::setting() {
  Setting setting = switch_setting("no_checkpoint", off_,
                                   "Save nothing, even if the job is interrupted. Without this or `checkpoint`, a long "
                                   "job makes a folder of its own, and removes that at the end");
  setting.group = checkpoint_group;
  return std::move(setting).instead_of({key::checkpoint, key::every, key::keep, key::time, key::resume},
                                       "it turns checkpoints off");
}

void Safekeeping::arrange(RunOptions& run, std::string_view command, Console& console) {
  folder_ = run.checkpoint;
  if (off_) return;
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
