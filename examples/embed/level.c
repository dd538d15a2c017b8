/* Prints a cave and its digest. Any argument replaces the settings. */
#include <stdio.h>

#include "doline.h"

int main(int argc, char** argv) {
  char error[256];
  doline_cave* cave =
      doline_cave_new(argc > 1 ? argv[1] : "size=60x20 seed=7 border=1 connect=true", error, sizeof error);
  if (!cave) {
    fprintf(stderr, "%s\n", error);
    return 1;
  }

  const uint8_t* cell = doline_cave_cells(cave);
  for (int y = 0; y < doline_cave_height(cave); ++y) {
    for (int x = 0; x < doline_cave_width(cave); ++x) putchar(*cell++ ? '#' : '.');
    putchar('\n');
  }
  puts(doline_cave_digest(cave));
  doline_cave_free(cave);
  return 0;
}
