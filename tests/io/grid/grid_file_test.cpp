#include <fstream>

#include "cave/cave.hpp"
#include "io/base/input_file.hpp"
#include "io/files.hpp"
#include "io/grid/formats.hpp"
#include "tests/support/naive_cave.hpp"

// HDF5 itself leaks when it fails to open a damaged file.
// NOLINTNEXTLINE
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() { return "leak:libhdf5"; }

namespace doline {
namespace {

void save_in_bands(const Path& path, const BitGrid& grid, int scale = 1) {
  const auto writer = open_grid_writer(path, {grid.size(), {{"rule", "B36/S23"}, {"edge", "wrap"}}, scale});
  for (std::int64_t top = 0; top < grid.height(); top += 3) {
    const std::int64_t rows = std::min<std::int64_t>(3, grid.height() - top);
    writer->write({grid.cropped({{0, top}, {grid.width(), rows}}), top, rows});
  }
  writer->close(tally(grid, best_isa()));
  writer->publish();
}

BitGrid glider() { return naive::grid_of({".#.", "..#", "###"}); }

}  // namespace

TEST(GridFile, EveryFormatGivesBackWhatWasWritten) {
  const ScratchFolder folder;
  Dice dice(1);
  for (int example = 0; example < 25; ++example) {
    const BitGrid grid = naive::random_grid(naive::awkward_size(dice), dice, dice.pick({0, 1, 50, 100}));
    for (const char* name : {"a.png", "a.TXT", "a.pbm", "a.rle", "a.h5", "a.csv", "a.json", "a.tmx"}) {
      save_in_bands(folder / name, grid, dice.pick({1, 2, 3}));
      ASSERT_TRUE(read_grid(folder / name).grid == grid) << name << ' ' << to_string(grid.size());
    }
  }
  for (const char* name : {"a.png", "a.rle", "a.h5"}) {
    EXPECT_EQ(to_text(lookup(read_grid(folder / name).facts, "rule")), "B36/S23");
    EXPECT_EQ(to_text(lookup(read_grid(folder / name).facts, "edge")), "wrap");
  }
  EXPECT_EQ(folder.entries(), 9);
}

TEST(GridFile, AnInvertedFileThatSaysSoIsSwappedBack) {
  const ScratchFolder folder;
  BitGrid shown = glider();
  shown.invert();
  for (const char* name : {"a.png", "a.json"}) {
    const auto writer = open_grid_writer(folder / name, {shown.size(), {{"invert", true}}});
    writer->write({shown, 0, shown.height()});
    writer->close({});
    writer->publish();
    EXPECT_TRUE(load_grid(folder / name) == glider()) << name;
  }
}

TEST(GridFile, ASnapshotRowMaySpanSeveralChunks) {
  const ScratchFolder folder;
  BitGrid grid({20'000'003, 4});
  for (std::int64_t x = 0; x < grid.width(); x += 99'991) grid.set({x, x % 4}, true);
  save_in_bands(folder / "wide.h5", grid);
  EXPECT_TRUE(read_grid(folder / "wide.h5").grid == grid);
}

TEST(GridFile, DamageIsReportedOrChangesNothing) {
  const ScratchFolder folder;
  Dice dice(2);
  const BitGrid grid = naive::random_grid({70, 20}, dice);
  for (const char* name : {"a.png", "a.h5"}) {
    save_in_bands(folder / name, grid);
    const std::string whole = read_bytes(folder / name);
    for (std::size_t at = 0; at < whole.size(); at += 1 + whole.size() / 150) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << dice.between(0, 7)));
      for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
        std::ofstream(folder / name, std::ios::binary) << damaged;
        const std::string message = refusal([&] { EXPECT_TRUE(read_grid(folder / name).grid == grid) << at; });
        EXPECT_TRUE(damaged.size() == whole.size() || message.find(name) != std::string::npos) << at;
      }
    }
  }
}

TEST(Txt, IsReadAsPeopleSaveIt) {
  using namespace std::string_literals;
  for (const std::string& text : {"\xef\xbb\xbf.#.\r\n..#\r\n###"s, "\n. # .\t\n\n. . #\n# # #\n\n"s,
                                  "010\r001\r111\r"s, "\xff\xfe.\0#\0.\0\n\0.\0.\0#\0\n\0#\0#\0#\0"s}) {
    EXPECT_TRUE(parse_txt(decode_text(text)).grid == glider()) << text;
  }
  EXPECT_REFUSED(parse_txt("##\n\n#\n"), "line 3 has 1 cell");
  EXPECT_REFUSED(parse_txt("#x"), "line 1, column 2");
  EXPECT_REFUSED(parse_txt(" \n"), "empty");
}

TEST(Csv, IsReadAsSpreadsheetsAndNumpySaveIt) {
  for (const char* text : {"0;1;0;\r\n;;;\r\n\"0\";0;1.0\r\n1;1;1", "0.0e+00 1.0e+00 0\n0 0 1\n1 1 1\n"})
    EXPECT_TRUE(parse_csv(text).grid == glider());
  EXPECT_REFUSED(parse_csv("1,0\n\n10,0"), "line 3: '10' is not a cell");
  EXPECT_REFUSED(parse_csv("1,0\n\n1"), "line 3 has 1 cell");
}

TEST(Csv, TitlesAboveTheTableArePassedOver) {
  for (const char* text : {"sep=;\n0;1;0\n0;0;1\n1;1;1", "Level 1,,\n,,\nby me\n0,1,0\n0,0,1\n1,1,1",
                           "Level\n,0.0,1.0,2.0\n0,0,1,0\n1,0,0,1\n2,1,1,1", "a b c\n0 1 0\n0 0 1\n1 1 1"})
    EXPECT_TRUE(parse_csv(text).grid == glider()) << text;
  EXPECT_REFUSED(parse_csv(",1,0\n1,1,0"), "begins with an empty field");
  EXPECT_REFUSED(parse_csv("Level\n1,0\n1,x"), "line 3: 'x' is not a cell");
}

TEST(Csv, OneTileAmongEmptyCellsIsWall) {
  for (const char* text : {"-1,0,-1\n-1,-1,0\n0,0,0", "-1,7,-1\n-1,-1,-2147483641\n7,1073741831,7"})
    EXPECT_TRUE(parse_csv(text).grid == glider()) << text;
  EXPECT_REFUSED(parse_csv("-1,0\n1,1"), "line 2: -1 is an empty cell");
}

TEST(Npy, HeadersAreReadAsPythonReadsThem) {
  using namespace std::string_literals;
  const std::string start = "\x93NUMPY\1\0\x40\0"s;
  EXPECT_TRUE(parse_npy(start + "{'descr': '|u1', 'shape': (2, 2, ), 'fortran_order': True}\n\0\1\0\0"s).grid ==
              naive::grid_of({"..", "#."}));
}

TEST(Text, EveryByteOrderMarkIsDropped) { EXPECT_EQ(decode_text("\xef\xbb\xbf\xef\xbb\xbf#."), "#."); }

TEST(Text, Utf16OfEitherOrderBecomesUtf8) {
  using namespace std::string_literals;
  const std::string expected = "#\xc3\xa9\xe2\x82\xac\xf0\x9f\xa6\x87";  // One to four bytes.
  EXPECT_EQ(decode_text("\xff\xfe#\0\xe9\0\xac\x20\x3e\xd8\x87\xdd"s), expected);
  EXPECT_EQ(decode_text("\0#\0\xe9\x20\xac\xd8\x3e\xdd\x87"s), expected);
  EXPECT_REFUSED(decode_text("\xff\xfe#\0."s), "cut short at byte 5");
}

TEST(JsonGrid, IsReadAsProgramsAndPeopleWriteIt) {
  for (const char* text :
       {R"({"cells": [[0,1,0],[0,0,1],[1,1,1]], "rule": "life", "note": "cells"})",
        R"({"rule": "life", "cells": [[0.0,1e0,"0"],[0,0,"1"],[1,1,1]]})",
        R"({"rule": "life", "cells": [0,1,0,0,0,1,1,1,true], "width": 3})",
        R"({"by": {"cells": [[1]], "rule": [{}]}, "cells": [[0,1,0],[0,0,1],[1,1,1]], "rule": "life"})"}) {
    const StoredGrid stored = parse_json(text);
    EXPECT_TRUE(stored.grid == glider()) << text;
    EXPECT_EQ(lookup(stored.facts, "rule"), Value("life")) << text;
  }
  EXPECT_EQ(parse_json(R"({"start": [3,-4], "stage": ["a","b"], "seed": null, "cells": [[1]]})").facts,
            (Record{{"start", std::vector<std::int64_t>{3, -4}},
                    {"stage", std::vector<std::string>{"a", "b"}},
                    {"seed", {}},
                    {"cells", {}}}));
}

TEST(JsonGrid, TheKeysOfRecordsPlaceTheirCells) {
  EXPECT_TRUE(parse_json(R"([{"c10": 1, "c2": 0, "c9": 0}, {"c9": 1, "c10": 0, "c2": 0}])").grid ==
              naive::grid_of({"..#", ".#."}));
  EXPECT_TRUE(parse_json(R"([{"west": 1, "east": 0}, {"east": 0, "west": 1}])").grid == naive::grid_of({"#.", "#."}));
}

TEST(JsonGrid, MistakesAreNamed) {
  EXPECT_REFUSED(parse_json(R"({"cells": [[0,1],[1]]})"), "row 2 has 1 cell, but the rows above have 2");
  EXPECT_REFUSED(parse_json(R"({"cells": [[0,1],[1,2]]})"), "row 2: '2' is not a cell");
  EXPECT_REFUSED(parse_json(R"({"cells": [[0,1],[1,0)"), "cut short");
  EXPECT_REFUSED(parse_json("{\"cells\": [[0,1],\n[1 0]]}"), "line 2, column 4: this is not JSON");
  for (const char* text : {R"({"cells": [[0,1,],[1,0]]})", R"({"cells": [[0,1] [1,0]]})", R"({"cells": [[0]]} // a)"})
    EXPECT_REFUSED(parse_json(text), "this is not JSON");
  EXPECT_REFUSED(parse_json(R"({"cells": [[0,1],[],[1,0]]})"), "row 2 is empty");
  EXPECT_REFUSED(parse_json(R"({"cells": [0,1]})"), "add a \"width\"");
  EXPECT_REFUSED(parse_json(R"({"cells": [0,1,0], "width": 2})"), "does not divide its 3 cells");
  EXPECT_REFUSED(parse_json(R"({"cells": [0,1], "width": 2, "height": 2})"), "it has 1 row");
  EXPECT_REFUSED(parse_json(R"([{"a": 0, "b": 1}, {"a": 0, "c": 1}])"), "row 2: the first row has no column 'c'");
  EXPECT_REFUSED(parse_json(R"([{"a": 0, "b": 1}, {"a": 0, "a": 1}])"), "column 'a' twice");
  for (const char* text : {"[0,1]", R"({"cells": [0,[1]], "width": 1})", R"({"cells": [[0],1], "width": 1})", "1", "{}",
                           R"({"cells": []})", R"({"cells": [0,1]})", R"({"cells": [[[0]]]})", R"({"cells": [{}]})"})
    EXPECT_REFUSED(parse_json(text), "no complete list \"cells\"");
}

TEST(Pbm, BothKindsAreRead) {
  EXPECT_TRUE(parse_pbm("P1\r\n# a glider\r\n3 3\r\n0 1 0\r\n001\r\n1 1 1").grid == glider());
  EXPECT_TRUE(parse_pbm("P4 3 3\n\x5f\x20\xe0").grid == glider());
  EXPECT_REFUSED(parse_pbm("P4 3 3\n\x40\x20"), "cut short");
  EXPECT_REFUSED(parse_pbm("P4 999999999 999999999\n"), "cut short");
  EXPECT_REFUSED(parse_pbm("P1 2 1 0 1 1"), "more data");
  EXPECT_REFUSED(parse_pbm("P5 1 1 255 a"), "not a PBM");
}

TEST(Rle, WithoutASuffixIsEndless) {
  const StoredGrid stored = parse_pattern("#N Glider\r\n\r\nX=3,Y=3,RULE=23/3\r\nBO$2B\r\nO$3O!ignored");
  EXPECT_TRUE(stored.grid == glider());
  EXPECT_EQ(
      stored.facts,
      (Record{{"rule", "B3/S23"}, {"edge", "open"}, {"endless", true}, {"position", std::vector<std::int64_t>{0, 0}}}));
}

TEST(Rle, ASuffixSetsTheSizeAndPosPlacesThePattern) {
  EXPECT_TRUE(parse_pattern("#CXRLE Pos=-2,0 Gen=4\nx = 2, y = 1, rule = B3/S23:T5,3\n2o!").grid ==
              naive::grid_of({".....", "##...", "....."}));
  EXPECT_TRUE(parse_pattern("x = 1, y = 1, rule = B3/S23:P4,2\no!").grid == naive::grid_of({"....", "..#."}));
}

TEST(Rle, MistakesAreNamed) {
  for (const char* topology : {"K4,4", "S4", "T4+1,4", "T0,4", "C4,4", ""}) {
    EXPECT_REFUSED(parse_pattern(std::string("x=1,y=1,rule=B3/S23:") + topology + "\no!"), "topology");
  }
  EXPECT_THAT(parse_pattern("x=3,y=3\nbo$2b").doubts, ElementsAre(testing::HasSubstr("cut short")));
  EXPECT_REFUSED(parse_pattern("x=3,y=3\n2C!"), "line 2: a cell is in state 3");
  EXPECT_REFUSED(parse_pattern("x=3,y=3\n99999999999999999999o!"), "longer than any grid");
  EXPECT_REFUSED(parse_pattern("x=999999999,y=999999999\no!"), "of memory");
  EXPECT_REFUSED(parse_pattern("#CXRLE Pos=9,9\nx=1,y=1,rule=B3/S23:T4,4\no!"), "outside");
  EXPECT_REFUSED(parse_pattern("x=3\nbo$2bo$3o!"), "not a header");
}

TEST(GridFile, AGridAloneIsSavedAndLoadedInEveryFormat) {
  const ScratchFolder folder;
  const BitGrid cave = make_cave({.size = {70, 9}, .stages = {{life, 1}}});
  for (const std::string& extension : grid_extensions()) {
    if (extension == ".vox" || extension == ".vti" || extension == ".glb") {
      EXPECT_REFUSED(save_grid(folder / ("a" + extension), cave), "for three dimensions");
      continue;
    }
    save_grid(folder / ("a" + extension), cave, 2);
    if (extension == ".svg") continue;  // It is written only.
    EXPECT_TRUE(load_grid(folder / ("a" + extension)) == cave) << extension;
  }
  EXPECT_REFUSED(save_grid(folder / "a.png", cave, 0), "scale");
}

}  // namespace doline
