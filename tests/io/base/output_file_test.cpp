#include "io/base/output_file.hpp"

#include "io/base/input_file.hpp"
#include "io/base/json.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(OutputFile, ChangesNothingUntilPublished) {
  const ScratchFolder folder;
  write_file(folder / "a", "old");
  {
    OutputFile file(folder / "a");
    file.write("new");
    file.close();
    EXPECT_EQ(read_bytes(folder / "a"), "old");
  }
  EXPECT_EQ(read_bytes(folder / "a"), "old");
  EXPECT_EQ(folder.entries(), 1);
}

TEST(OutputFile, KeepsALinkAndPermissions) {
  using std::filesystem::perms;
  const ScratchFolder folder;
  write_file(folder / "a", "old");
  permissions(folder / "a", perms::owner_read | perms::owner_write);
  std::filesystem::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(read_bytes(folder / "a"), "new");
  EXPECT_EQ(status(folder / "a").permissions(), perms::owner_read | perms::owner_write);
}

TEST(OutputFile, RefusesWhatCannotBeWritten) {
  const ScratchFolder folder;
  EXPECT_REFUSED(require_writable(folder / "missing/a"), "no folder");
  EXPECT_REFUSED(require_writable(folder.path), "a folder");
  EXPECT_REFUSED(require_writable(folder / "a", 1e18), "of disk");
  EXPECT_EQ(folder.entries(), 0);
}

TEST(Json, KeepsTextAndLargeNumbers) {
  const Record record{{"a\"b", "x\ny \xc3\xa9"},
                      {"seed", UINT64_MAX},
                      {"fill", 0.1},
                      {"none", {}},
                      {"list", std::vector<std::string>{"p"}}};
  EXPECT_EQ(record_from_json(to_json(record)), record);
  EXPECT_REFUSED(record_from_json("{"), "damaged");
}

}  // namespace doline
