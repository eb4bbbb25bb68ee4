/* delvekit from C, and from any language that can call C. A plan, a size and a seed go in; tiles
 * and a layout come out, the same that C++ gives. docs/bindings.md is the manual.
 *
 *     dk_error error;
 *     dk_plan* plan = dk_plan_read("bsp", 0, &error);
 *     dk_level* level = dk_generate(plan, 60, 40, 5, 0, &error);
 *     level->tiles[y * level->width + x] == DK_FLOOR
 *
 * Errors.    A call that fails returns NULL or false, and fills in `error` unless that is NULL. One
 *            that succeeds leaves it alone. No exception leaves the library.
 * Ownership. Give each pointer that a call returns to the `_free` of its type, which also takes
 *            NULL. All that it points to lasts until then. No call keeps a pointer of yours.
 * Threads.   Any may call at once, and share plans and levels that none is changing or freeing.
 * Text       is UTF-8 that ends in a zero.
 */
#ifndef DELVEKIT_H
#define DELVEKIT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */
#include <stdbool.h>
#include <stdint.h>

#if !defined(DK_BUILDING)
#define DK_API
#elif defined(_WIN32)
#define DK_API __declspec(dllexport)
#else
#define DK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { DK_INVALID = 1, DK_OUT_OF_MEMORY = 2 };

typedef struct dk_error {
  int32_t code;
  char message[252];
} dk_error;

/* The kinds of tile. Any other byte counts as wall. */
enum {
  DK_WALL,
  DK_FLOOR,
  DK_CORRIDOR,
  DK_DOOR,
  DK_HOLE,
  DK_WATER,
  DK_SHALLOWS,
  DK_LAVA,
  DK_BRIDGE,
  DK_PLANTS,
  DK_SECRET_DOOR
};

/* A set of kinds has a bit for each, as in DK_WALKABLE | 1 << DK_HOLE. */
enum { DK_WALKABLE = 0x74E, DK_TRANSPARENT = 0x3F6 };

enum { DK_NO_ROOM = -1, DK_SMALL_KEY = -1, DK_UNREACHED = -1, DK_NO_LIMIT = INT32_MAX };

/* ---- Plans ---- */

typedef struct dk_plan dk_plan;

/* A flag that lifts the limits on size and work, for a plan that no stranger wrote. */
enum { DK_TRUSTED = 1 };

/* `text` is a plan in JSON, or one generator, such as "bsp" or "bsp min_room=5". */
DK_API dk_plan* dk_plan_read(const char* text, uint32_t flags, dk_error* error);
DK_API void dk_plan_free(dk_plan* plan);
/* In one spelling, with no option that is at its default. */
DK_API char* dk_plan_write(const dk_plan* plan, dk_error* error);
DK_API void dk_text_free(char* text);

typedef struct dk_plan_info {
  uint64_t seed;         /* the one that it states, if `has_seed` */
  int32_t width, height; /* of the level that dk_generate would give */
  int32_t floors;        /* 0 if it is one level */
  bool has_seed, endless, has_topology;
} dk_plan_info;

DK_API bool dk_plan_describe(const dk_plan* plan, int32_t width, int32_t height, int32_t floor,
                             dk_plan_info* info, dk_error* error);

/* The seed that a word such as "crypt" stands for, or a number in digits. */
DK_API bool dk_seed_of(const char* text, uint64_t* seed, dk_error* error);

/* ---- Levels. The members mean what those of dk::Layout do. ---- */

typedef struct dk_point {
  int32_t x, y;
} dk_point;

typedef struct dk_rect {
  int32_t x, y, width, height;
} dk_rect;

typedef struct dk_room {
  dk_rect bounds; /* all walkable, so its centre is a safe place */
  dk_rect box;    /* round all its tiles */
  const char* role;
  const dk_rect* parts; /* its tiles, as one rectangle or more */
  int32_t part_count;
} dk_room;

typedef struct dk_door {
  dk_point at;
  int32_t rooms[2]; /* to the north or west, then the other; DK_NO_ROOM for a corridor */
  int32_t passage;
  bool vertical; /* how its wall runs */
  bool secret;
} dk_door;

typedef struct dk_link {
  int32_t from, to, passage;
} dk_link;

typedef struct dk_lock {
  dk_point at;
  int32_t kind, group;
} dk_lock;

typedef struct dk_key {
  dk_point at;
  int32_t kind;
} dk_key;

typedef struct dk_shortcut {
  dk_point at;
  dk_point far_side; /* the tile from which it opens */
  int32_t group;
} dk_shortcut;

typedef struct dk_marker {
  dk_point at;
  const char* name;
} dk_marker;

/* DK_JSON has the rest: Bsp's tree, the prefabs, and the areas that passes keep. */
typedef struct dk_layout {
  dk_point start;
  const dk_point *entrance, *exit; /* NULL if there is none */
  const dk_room* rooms;
  const dk_door* doors;
  const dk_link* links;
  const dk_lock* locks;
  const dk_key* keys;
  const dk_shortcut* shortcuts;
  const dk_marker* markers;
  int32_t room_count, door_count, link_count, lock_count, key_count, shortcut_count, marker_count;
} dk_layout;

/* Only the library makes these. You may change the tiles, and nothing else. */
typedef struct dk_level {
  uint8_t* tiles; /* row by row from the top */
  int32_t width, height;
  const dk_layout* layout; /* NULL for a window on an endless world */
} dk_level;

/* The size stands in for the plan's "size"; 0 by 0 leaves that. `floor` counts from 0. */
DK_API dk_level* dk_generate(const dk_plan* plan, int32_t width, int32_t height, uint64_t seed,
                             int32_t floor, dk_error* error);
/* The tiles alone, for each of `count` seeds in turn. dk_plan_describe gives the size of each. */
DK_API bool dk_generate_tiles(const dk_plan* plan, int32_t width, int32_t height,
                              const uint64_t* seeds, int32_t count, int32_t floor, uint8_t* tiles,
                              dk_error* error);
/* Any part of a plan's endless world. (x, y) is its top left tile. */
DK_API dk_level* dk_window(const dk_plan* plan, int32_t width, int32_t height, uint64_t seed,
                           int64_t x, int64_t y, dk_error* error);
/* Loads DK_JSON. The game may have built over rooms, doors, locks and keys before it saved. */
DK_API dk_level* dk_level_read(const char* json, dk_error* error);
DK_API void dk_level_free(dk_level* level);

/* An index into `rooms`, or DK_NO_ROOM. */
DK_API int32_t dk_room_at(const dk_level* level, int32_t x, int32_t y);

enum { DK_TEXT, DK_JSON, DK_SVG };

DK_API char* dk_level_write(const dk_level* level, int32_t format, dk_error* error);

/* ---- The maze of a plan with a topology, which has numbered cells and no tiles. ---- */

typedef struct dk_maze {
  /* Cell i opens into passages[first_passage[i]] and on, up to first_passage[i + 1]. */
  const int32_t *passages, *first_passage;
  const int32_t* solution; /* from the entrance to the exit */
  int32_t cell_count, solution_count, entrance, exit;
} dk_maze;

DK_API dk_maze* dk_generate_maze(const dk_plan* plan, uint64_t seed, dk_error* error);
DK_API void dk_maze_free(dk_maze* maze);
/* The same maze as DK_JSON or DK_SVG, which also have where each cell and wall lies. */
DK_API char* dk_maze_write(const dk_plan* plan, uint64_t seed, int32_t format, dk_error* error);

/* ---- Questions about any tiles: a level's, or your own. ---- */

typedef struct dk_grid {
  const uint8_t* tiles;
  int32_t width, height;
} dk_grid;

/* Start from DK_WALKER, which is also what NULL stands for. */
typedef struct dk_movement {
  const int32_t* costs; /* NULL, or what entering each tile costs, up to 65535; 0 bars it */
  uint32_t cross;       /* the kinds that may be entered */
  int32_t range;        /* the most that a walk may cost */
  int32_t body;         /* the side of the walker's square */
  bool diagonal;
} dk_movement;

#define DK_WALKER \
  { 0, DK_WALKABLE, DK_NO_LIMIT, 1, false }

typedef struct dk_path {
  const dk_point* points; /* with both ends */
  int32_t count;          /* 0 if there is no way */
  double cost;
} dk_path;

DK_API dk_path* dk_find_path(const dk_grid* grid, int32_t from_x, int32_t from_y, int32_t to_x,
                             int32_t to_y, const dk_movement* movement, dk_error* error);
DK_API void dk_path_free(dk_path* path);

/* Writes, for each tile, the cost from the nearest source, or DK_UNREACHED. */
DK_API bool dk_distances(const dk_grid* grid, const dk_point* sources, int32_t count,
                         const dk_movement* movement, int32_t* distances, dk_error* error);

/* Writes 1 for each tile seen from (x, y), and 0 for the rest. `radius` may be DK_NO_LIMIT, and
 * `see_through` is usually DK_TRANSPARENT. */
DK_API bool dk_field_of_view(const dk_grid* grid, int32_t x, int32_t y, int32_t radius,
                             uint32_t see_through, uint8_t* seen, dk_error* error);
/* The same answer for one tile. */
DK_API bool dk_line_of_sight(const dk_grid* grid, int32_t from_x, int32_t from_y, int32_t to_x,
                             int32_t to_y, int32_t radius, uint32_t see_through, uint8_t* seen,
                             dk_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
