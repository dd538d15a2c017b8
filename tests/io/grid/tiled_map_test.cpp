#include "io/grid/formats.hpp"
#include "tests/support/naive_cave.hpp"

namespace doline {
namespace {

/// A tileset of the user's, in which the tiles from 1 on have these types.
std::string tileset_with(std::initializer_list<std::string> types) {
  std::string text = "<tileset firstgid='1' name='cave'><image source='art.png'/>";
  for (int id = 0; const std::string& type : types)
    text += "<tile id='" + std::to_string(id++) + "' type='" + type + "'/>";
  return text + "</tileset>";
}

std::string layer_of_three(const std::string& name, const std::string& tiles) {
  return "<layer name='" + name + "' width='3' height='1'><data encoding='csv'>" + tiles + "</data></layer>";
}

StoredGrid map_of(const std::string& parts) { return parse_tmx("<map>" + parts + "</map>"); }

bool has_cells(const std::string& parts, const std::string& row) { return map_of(parts).grid == naive::grid_of({row}); }

std::string typed_tileset() { return tileset_with({"floor", "wall"}); }

}  // namespace

TEST(TiledMap, ALayerIsReadHoweverItsXmlIsWritten) {
  const std::string layer =
      "<layer name='a > b' height = '3' width='3'><data encoding='csv'>1,2,1,\r\n1,1,2,2,2,2</data></layer>";
  for (const std::string& parts :
       {layer, "<group>" + layer + "</group>", "<!-- " + layer_of_three("cave", "1,1,1") + " -->" + layer}) {
    EXPECT_TRUE(map_of(typed_tileset() + parts).grid == naive::grid_of({".#.", "..#", "###"})) << parts;
  }
}

TEST(TiledMap, AMalformedMapIsRefused) {
  const std::string parts = typed_tileset() + layer_of_three("a", "1,2,1");
  EXPECT_REFUSED(parse_tmx("<map>" + parts.substr(0, parts.find("</data>"))), "cut short");
  EXPECT_REFUSED(parse_tmx("<map>" + parts), "cut short");
  EXPECT_REFUSED(parse_tmx(parts), "is not a map");
  EXPECT_REFUSED(map_of(typed_tileset() + layer_of_three("a", "1")), "is 3x1, but has 1 tile");
}

TEST(TiledMap, EncodedLayersAreDecodedAndChecked) {
  const auto encoded = [](const std::string& compression, const std::string& data) {
    return map_of(typed_tileset() + "<layer width='2' height='1'><data encoding='base64' compression='" + compression +
                  "'>" + data + "</data></layer>");
  };
  EXPECT_TRUE(encoded("", "AQAAAAIAAIA=").grid == naive::grid_of({".#"}));
  EXPECT_REFUSED(encoded("", "AQAAAAIAAIABAAAA"), "has more tiles");
  EXPECT_REFUSED(encoded("", "AQ?"), "not base64");
  EXPECT_REFUSED(encoded("zlib", "eJxjZGBg"), "cut short");
  EXPECT_REFUSED(encoded("zstd", "KLUv/SAI"), "cut short");
}

TEST(TiledMap, TilesOnALayerNamedForWallsAreWall) {
  EXPECT_TRUE(has_cells(tileset_with({}) + layer_of_three("Walls", "1,0,5"), "#.#"));
  EXPECT_TRUE(has_cells(tileset_with({"floor"}) + layer_of_three("collision", "1,2,3"), ".##"));
  EXPECT_TRUE(
      has_cells(tileset_with({}) + layer_of_three("Ground", "4,4,4") + layer_of_three("Walls", "0,1,0"), ".#."));
  EXPECT_REFUSED(map_of(tileset_with({}) + layer_of_three("Walls", "1,2,1")), "neither floor nor wall");
}

TEST(TiledMap, OfTwoTilesOnlyOneNeedsAType) {
  EXPECT_TRUE(has_cells(tileset_with({"floor"}) + layer_of_three("a", "1,2,2"), ".##"));
  EXPECT_TRUE(has_cells(tileset_with({"wall"}) + layer_of_three("a", "1,2,2"), "#.."));
}

TEST(TiledMap, ATileWhoseMeaningIsOpenIsRefused) {
  for (const std::string& parts :
       {tileset_with({}) + layer_of_three("cave", "2,1,2"), tileset_with({}) + layer_of_three("Floor", "0,1,0"),
        tileset_with({"floor"}) + layer_of_three("a", "1,2,3"), tileset_with({"wall"}) + layer_of_three("a", "1,2,0"),
        tileset_with({"floor", "water"}) + layer_of_three("a", "1,2,2"), typed_tileset() + layer_of_three("a", "1,3,1"),
        layer_of_three("cave", "2,1,2")}) {
    EXPECT_REFUSED(map_of(parts), "give it one of those as its type or class") << parts;
  }
  EXPECT_REFUSED(map_of(tileset_with({"floor"}) + layer_of_three("a", "0,1,0")), "may be wall or floor");
}

TEST(TiledMap, ATileBelongsToTheLastTilesetThatBeginsAtOrBeforeIt) {
  const std::string second = "<tileset firstgid='2'><tile id='0' type='floor'/></tileset>";
  EXPECT_TRUE(has_cells(second + tileset_with({"wall", "wall"}) + layer_of_three("a", "1,2,1"), "#.#"));
}

TEST(TiledMap, TheOneLayerWithWallsIsRead) {
  const std::string typed = typed_tileset();
  const std::string geometry = layer_of_three("ground", "1,1,1");
  const std::string rock = layer_of_three("rock", "0,2,0");
  const std::string objects = "<objectgroup name='things'><object class='wall'/></objectgroup>";
  EXPECT_TRUE(has_cells(typed + geometry + rock, ".#."));
  EXPECT_THAT(map_of(typed + geometry + rock).doubts, ElementsAre());
  EXPECT_REFUSED(map_of(typed + rock + layer_of_three("more", "2,0,0")), "'rock' and 'more' both have walls");
  EXPECT_REFUSED(map_of(typed + geometry + objects), "the layer 'things' are objects");
  EXPECT_REFUSED(map_of(typed + geometry + layer_of_three("rock", "0,3,0")), "which layer has the walls");
}

TEST(TiledMap, OnlySquareLatticesAreRead) {
  const auto oriented = [](const std::string& orientation) {
    return parse_tmx("<map orientation='" + orientation + "'>" + layer_of_three("walls", "0,1,0") + "</map>");
  };
  EXPECT_TRUE(oriented("isometric").grid == naive::grid_of({".#."}));
  EXPECT_REFUSED(oriented("staggered"), "is a staggered map");
}

TEST(TiledMap, OlderJsonKeepsItsProperties) {
  const StoredGrid stored = parse_json_map(R"({"properties": {"edge": "wrap"}, "tilesets": [], "layers":
      [{"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [0, 1]}]})");
  EXPECT_EQ(stored.facts, (Record{{"edge", "wrap"}}));
}

TEST(TiledMap, ALayerThatExpandsBeyondTheLimitIsRefusedUnread) {
  const std::string data = "<data encoding='base64' compression='zstd'>";
  EXPECT_REFUSED(map_of("<layer width='9000' height='9000'>" + data + "AAAA</data></layer>"), "limit of 128 MiB");
  const std::string chunk = "<chunk x='0' y='0' width='5000' height='5000'>AAAA</chunk>";
  EXPECT_REFUSED(map_of("<layer>" + data + chunk + chunk + "</data></layer>"), "limit of 128 MiB");
}

}  // namespace doline
