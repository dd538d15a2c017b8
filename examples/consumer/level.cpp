// A level for a game, as `doline cave --size 60x20 --border 1 --connect --seed 1` makes it.
#include <doline/cave/cave.hpp>
#include <doline/cave/shape.hpp>

#include <iostream>

int main() {
  doline::BitGrid level = doline::make_cave({.size = {60, 20}, .seed = 1});
  doline::shape(level, {.border = 1, .connect = true}, {});
  for (std::int64_t y = 0; y < level.height(); ++y) {
    for (std::int64_t x = 0; x < level.width(); ++x) std::cout << (level.wall({x, y}) ? '#' : '.');
    std::cout << '\n';
  }
  std::cout << doline::digest_of(level) << '\n';
}
