#include "kernels/base/control_group.hpp"

#include <cmath>
#include <fstream>

#include "tests/support/testing.hpp"

namespace doline {

TEST(ControlGroup, TheTightestQuotaOfAGroupAndItsParentsHolds) {
  const ScratchFolder folder;
  const std::string root = (folder / "root").string();
  const auto put = [&](const std::string& name, const char* text) {
    std::filesystem::create_directories(std::filesystem::path(root + name).parent_path());
    std::ofstream(root + name) << text;
  };
  EXPECT_TRUE(std::isinf(cpu_quota(root)));
  put("/proc/self/cgroup", "0::/pod/job\n");
  put("/sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  EXPECT_TRUE(std::isinf(cpu_quota(root)));
  put("/sys/fs/cgroup/pod/cpu.max", "150000 100000\n");
  put("/sys/fs/cgroup/pod/job/memory.max", "4096\n");
  EXPECT_EQ(cpu_quota(root), 1.5);
  EXPECT_EQ(memory_quota(root), 4096);

  put("/proc/self/cgroup", "0::/system.slice/pod1.slice:cri-containerd:2f\n");
  put("/sys/fs/cgroup/system.slice/pod1.slice:cri-containerd:2f/cpu.max", "50000 100000\n");
  put("/sys/fs/cgroup/system.slice/pod1.slice:cri-containerd:2f/memory.max", "8192\n");
  EXPECT_EQ(cpu_quota(root), 0.5);
  EXPECT_EQ(memory_quota(root), 8192);

  // In version 1, a container sees its own group at the top, though its name is the host's.
  put("/proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1\n");
  put("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
  put("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_TRUE(std::isinf(cpu_quota(root)));
  put("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpu_quota(root), 4);
}

}  // namespace doline
