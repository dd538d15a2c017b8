/* doline's caves as a C library, for games. docs/embedding.md is the guide.
 *
 * The library starts no threads, touches no files and installs no signal handlers. Any number of threads may call it at
 * once, also on one cave, which never changes. A calling thread needs 256 KiB of free stack. No exception leaves it.
 *
 * A cell is (x, y, z), from 0 at the top left. An array of cells goes row by row, and then slice by slice: its index is
 * x + width * (y + height * z). Unless a function says otherwise, its `cave` must be one that has not been freed, and
 * it cannot fail. A pointer that it returns belongs to the cave, and is valid until the cave is freed.
 */
#ifndef DOLINE_H
#define DOLINE_H

#include <stddef.h>
#include <stdint.h>

#if defined(DOLINE_EXPORTS) && defined(_WIN32)
#define DOLINE_API __declspec(dllexport)
#elif defined(DOLINE_EXPORTS)
#define DOLINE_API __attribute__((used, visibility("default")))
#else
#define DOLINE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct doline_cave doline_cave;

/* The values of a cell. Only a mask or a stamp may have free ones. */
enum { DOLINE_FLOOR = 0, DOLINE_WALL = 1, DOLINE_FREE = 2 };

/* Cells of your own, which the settings name where the command line would name a file.
 *
 *   input=NAME       The cave starts from them, and not from noise. Any value but 0 is wall. It takes no steps
 *                    unless `steps`, `rule`, `stage` or `preset` is given.
 *   mask=NAME        Their wall and floor are pinned through every step.
 *   stamp=NAME@X,Y   The same for a room at that place. Without @X,Y the seed picks a free one.
 *   fill_map=NAME    They are a grey picture that gives the fill: 0 is all wall, and 255 is all floor.
 */
typedef struct doline_grid {
  const char* name;
  const uint8_t* cells; /* A byte for each cell. */
  int32_t width;
  int32_t height;
  int32_t depth; /* 0 for a flat grid. */
} doline_grid;

/* The version, as "MAJOR.MINOR.PATCH". The text is never freed. */
DOLINE_API const char* doline_version(void);

/* Makes a cave, which the caller must free with doline_cave_free.
 *
 * `settings` is UTF-8 text such as "size=81x50 seed=7 border=1 connect=true". The names are those of a config file of
 * `doline cave`, apart from its outputs and checkpoints, and the cave has the same cells. A value with spaces goes in
 * quotes, as in stage='4,4 x3'. A switch may stand alone, as `connect`. "chunk=3,-2" gives a chunk of the infinite
 * world. Without a `seed`, one is drawn. A cave has at most 2^30 cells.
 *
 * On failure it returns NULL. It then writes a message into `error`, cut to `error_size` bytes with its final NUL. On
 * success it writes an empty one. `error` may be NULL.
 */
DOLINE_API doline_cave* doline_cave_new(const char* settings, char* error, size_t error_size);

/* The same, with `count` grids for the settings to name. They are read only during the call. */
DOLINE_API doline_cave* doline_cave_new_with(const char* settings, const doline_grid* grids, size_t count, char* error,
                                             size_t error_size);

/* Frees a cave. It does nothing with NULL. */
DOLINE_API void doline_cave_free(doline_cave* cave);

/* The size in cells. The depth of a flat cave is 0, and it has one slice. */
DOLINE_API int32_t doline_cave_width(const doline_cave* cave);
DOLINE_API int32_t doline_cave_height(const doline_cave* cave);
DOLINE_API int32_t doline_cave_depth(const doline_cave* cave);

/* A byte for each cell: 1 for wall and 0 for floor. */
DOLINE_API const uint8_t* doline_cave_cells(const doline_cave* cave);

/* The seed that makes this cave again. */
DOLINE_API uint64_t doline_cave_seed(const doline_cave* cave);

/* The digest that `doline cave` reports: 16 hexadecimal digits and a NUL. */
DOLINE_API const char* doline_cave_digest(const doline_cave* cave);

/* These write a cell's x, y and z, and return 1. They return 0 if `spawn` was not set, or there is no floor. With a
 * `clearance`, the cell is the body's top left. */
DOLINE_API int doline_cave_start(const doline_cave* cave, int32_t cell[3]);
DOLINE_API int doline_cave_exit(const doline_cave* cave, int32_t cell[3]);

/* The same for the first cell of a chunk's door. The sides 0 to 3 are left, right, top and bottom. It returns 0 for any
 * other side, and for a cave that is no chunk. */
DOLINE_API int doline_cave_door(const doline_cave* cave, int side, int32_t cell[3]);

/* Labels the regions of floor. `labels` is the caller's, with an entry for each cell. A wall gets 0, and the regions
 * count from 1 in the order of their first cells. It returns their number, or -1 if memory runs out. */
DOLINE_API int32_t doline_cave_regions(const doline_cave* cave, int32_t* labels);

/* Picks each cell's tile from an autotile set of 16 or 47 walls. `tiles` is the caller's, with an entry for each cell.
 * The tiles count from 0 as in the tileset of `doline cave --autotile`, and floor gets 16 or 47. It returns 1, or 0 for
 * any other `set`, and for a cave that is not a flat grid of squares. */
DOLINE_API int doline_cave_tiles(const doline_cave* cave, int set, uint8_t* tiles);

/* These return the name of a thing that `scatter` placed, or of a `stamp`, and write its top left cell. `index` counts
 * from 0. Beyond the last they return NULL. */
DOLINE_API const char* doline_cave_object(const doline_cave* cave, int32_t index, int32_t cell[3]);
DOLINE_API const char* doline_cave_stamp(const doline_cave* cave, int32_t index, int32_t cell[3]);

/* With the setting `outlines`, returns one closed polygon of the walls, as x and y for each corner, and writes the
 * number of corners. It goes clockwise round a wall, and the other way round a hole in one. `index` counts from 0.
 * Beyond the last it returns NULL. */
DOLINE_API const double* doline_cave_outline(const doline_cave* cave, int32_t index, int32_t* corners);

#ifdef __cplusplus
}
#endif

#endif
