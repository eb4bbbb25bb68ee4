/* Tests the C library from C99. Its argument is the file that `reference` printed. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(readability-identifier-naming) */

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "delvekit.h"

#define CHECK(condition) check((condition), #condition, __LINE__)
#define REFUSED(call, words) (error.code = 0, refused(!(call), &error, (words), __LINE__))

static void check(bool holds, const char* what, int line) {
  if (holds) return;
  fprintf(stderr, "test_c.c:%d: %s\n", line, what);
  exit(1);
}

static void refused(bool failed, const dk_error* error, const char* words, int line) {
  check(failed && error->code == DK_INVALID, "it was not refused", line);
  check(strstr(error->message, words) != NULL, error->message, line);
}

static void put(FILE* out, int number) { fprintf(out, "%d ", number); }
static void put_point(FILE* out, dk_point p) { fprintf(out, "%d %d ", p.x, p.y); }
static void put_rect(FILE* out, dk_rect r) {
  fprintf(out, "%d %d %d %d ", r.x, r.y, r.width, r.height);
}

static void put_layout(FILE* out, const dk_level* level) {
  const dk_layout* it = level->layout;
  const dk_point none = {-1, -1};
  put_point(out, it->start);
  put_point(out, it->entrance ? *it->entrance : none);
  put_point(out, it->exit ? *it->exit : none);
  for (int i = 0; i < it->room_count; ++i) {
    const dk_room* room = &it->rooms[i];
    const dk_rect r = room->bounds;
    put_rect(out, r);
    put_rect(out, room->box);
    fprintf(out, "<%s> %d ", room->role, dk_room_at(level, r.x + r.width / 2, r.y + r.height / 2));
    for (int part = 0; part < room->part_count; ++part) put_rect(out, room->parts[part]);
  }
  for (int i = 0; i < it->door_count; ++i) {
    const dk_door d = it->doors[i];
    put_point(out, d.at);
    fprintf(out, "%d %d %d %d %d ", d.rooms[0], d.rooms[1], d.passage, d.vertical, d.secret);
  }
  for (int i = 0; i < it->link_count; ++i) {
    fprintf(out, "%d %d %d ", it->links[i].from, it->links[i].to, it->links[i].passage);
  }
  for (int i = 0; i < it->lock_count; ++i) {
    put_point(out, it->locks[i].at);
    fprintf(out, "%d %d ", it->locks[i].kind, it->locks[i].group);
  }
  for (int i = 0; i < it->key_count; ++i) {
    put_point(out, it->keys[i].at);
    put(out, it->keys[i].kind);
  }
  for (int i = 0; i < it->shortcut_count; ++i) {
    put_point(out, it->shortcuts[i].at);
    put_point(out, it->shortcuts[i].far_side);
    put(out, it->shortcuts[i].group);
  }
  for (int i = 0; i < it->marker_count; ++i) {
    put_point(out, it->markers[i].at);
    fprintf(out, "<%s> ", it->markers[i].name);
  }
}

static void put_queries(FILE* out, const dk_level* level, dk_point goal) {
  enum { most = 80 * 50 };
  const dk_grid grid = {level->tiles, level->width, level->height};
  const dk_point from = level->layout->start;
  const int area = grid.width * grid.height;
  CHECK(area <= most);

  dk_movement diagonal = DK_WALKER;
  diagonal.diagonal = true;
  dk_path* path = dk_find_path(&grid, from.x, from.y, goal.x, goal.y, &diagonal, NULL);
  for (int i = 0; i < path->count; ++i) put_point(out, path->points[i]);
  put(out, (int)(path->cost * 1000));
  dk_path_free(path);

  int32_t costs[most];
  int32_t distances[most];
  uint8_t seen[most];
  for (int i = 0; i < area; ++i) costs[i] = 1 + i % grid.width % 3;
  const dk_movement swimmer = {costs, DK_WALKABLE | 1 << DK_WATER, 40, 1, false};
  const dk_point sources[] = {from, goal};
  CHECK(dk_distances(&grid, sources, 2, &swimmer, distances, NULL));
  CHECK(dk_field_of_view(&grid, from.x, from.y, 8, DK_TRANSPARENT, seen, NULL));
  for (int i = 0; i < area; ++i) {
    uint8_t clear = 2;
    CHECK(dk_line_of_sight(&grid, from.x, from.y, i % grid.width, i / grid.width, 8, DK_TRANSPARENT,
                           &clear, NULL));
    CHECK(clear == seen[i]);
    fprintf(out, "%d %d ", distances[i], seen[i]);
  }
}

static void check_words(const dk_level* level, dk_point goal, const char* expected) {
  char* words = NULL;
  size_t length = 0;
  FILE* out = open_memstream(&words, &length);
  fprintf(out, "%d %d ", level->width, level->height);
  for (int i = 0; i < level->width * level->height; ++i) put(out, level->tiles[i]);
  if (level->layout) {
    put_layout(out, level);
    put_queries(out, level, goal);
  }
  fclose(out);
  CHECK(strcmp(words, expected) == 0);
  free(words);
}

static void gives_what_cpp_gives(char* line) {
  const char* text = strtok(line, "\t");
  const char* numbers = strtok(NULL, "\t");
  const char* expected = strtok(NULL, "\n");
  int width = 0;
  int height = 0;
  int floor = 0;
  uint64_t seed = 0;
  dk_point goal;
  CHECK(sscanf(numbers, "%d %d %" SCNu64 " %d %d %d", &width, &height, &seed, &floor, &goal.x,
               &goal.y) == 6);
  dk_plan* plan = dk_plan_read(text, 0, NULL);
  dk_level* level = dk_generate(plan, width, height, seed, floor, NULL);
  dk_plan_info info;
  CHECK(level && dk_plan_describe(plan, width, height, floor, &info, NULL));
  CHECK(info.width == level->width && info.height == level->height);
  if (info.endless) {
    dk_level* window = dk_window(plan, width, height, seed, -5000000000, 70, NULL);
    check_words(window, goal, expected);
    dk_level_free(window);
  }
  dk_plan_free(plan); /* a level outlives its plan */
  check_words(level, goal, expected);

  char* json = dk_level_write(level, DK_JSON, NULL);
  dk_level* loaded = dk_level_read(json, NULL);
  dk_text_free(json);
  check_words(loaded, goal, expected);
  dk_level_free(loaded);
  dk_level_free(level);
}

static void errors_are_values(void) {
  dk_error error;
  uint64_t seed = 0;
  uint8_t tiles[9] = {0, 0, 0, 0, DK_FLOOR, 0, 0, 0, 0};
  int32_t distances[9];
  const dk_grid grid = {tiles, 3, 3};
  const dk_grid no_tiles = {NULL, 3, 3};
  dk_plan* plan = dk_plan_read("bsp", 0, NULL);
  REFUSED(dk_plan_read("bsp min_rom=5", 0, &error), "did you mean min_room?");
  REFUSED(dk_plan_read("{", 0, &error), "line 1");
  REFUSED(dk_plan_read("", 0, &error), "empty");
  REFUSED(dk_plan_read(NULL, 0, &error), "text is NULL");
  REFUSED(dk_plan_read("bsp", 2, &error), "flags");
  REFUSED(dk_generate(NULL, 9, 9, 0, 0, &error), "plan is NULL");
  REFUSED(dk_generate(plan, 2, 2, 0, 0, &error), "Bsp");
  REFUSED(dk_generate(plan, -1, 9, 0, 0, &error), "-1x9");
  REFUSED(dk_generate(plan, 9000, 9000, 0, 0, &error), "max_tiles");
  REFUSED(dk_generate(plan, 30, 30, 0, 1, &error), "no floor 1");
  REFUSED(dk_generate_tiles(plan, 30, 30, &seed, -1, 0, tiles, &error), "count is -1");
  REFUSED(dk_generate_tiles(plan, 30, 30, &seed, 1, 0, NULL, &error), "tiles is NULL");
  REFUSED(dk_window(plan, 9, 9, 0, 0, 0, &error), "no endless world");
  REFUSED(dk_generate_maze(plan, 0, &error), "no topology");
  REFUSED(dk_maze_write(plan, 0, DK_SVG, &error), "no topology");
  REFUSED(dk_level_read("{}", &error), "format");
  REFUSED(dk_level_write(NULL, DK_TEXT, &error), "level is NULL");
  REFUSED(dk_seed_of("-1", &seed, &error), "a seed is");
  REFUSED(dk_find_path(&grid, 0, 0, 1, 1, NULL, &error), "inside a wall");
  REFUSED(dk_find_path(&no_tiles, 1, 1, 1, 1, NULL, &error), "null");
  REFUSED(dk_distances(&grid, NULL, 1, NULL, distances, &error), "sources is NULL");
  REFUSED(dk_field_of_view(&grid, 1, 1, -1, DK_TRANSPARENT, tiles, &error), "radius");
  CHECK(dk_plan_read("nothing", 0, NULL) == NULL);

  dk_path* path = dk_find_path(&grid, 1, 1, 0, 0, NULL, NULL);
  CHECK(path && path->count == 0);
  dk_path_free(path);
  dk_plan_free(plan);
  dk_plan_free(NULL);
  dk_level_free(NULL);
  dk_path_free(NULL);
  dk_text_free(NULL);
}

typedef struct Job {
  const dk_plan* plan;
  int width;
  uint64_t sum;
} Job;

static void* sum_levels(void* argument) {
  Job* job = argument;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    dk_level* level = dk_generate(job->plan, job->width, 31, seed / 4, 0, NULL);
    CHECK(level != NULL);
    for (int i = 0; i < job->width * 31; ++i) job->sum = job->sum * 31 + level->tiles[i];
    dk_level_free(level);
  }
  return NULL;
}

/* At different sizes, so that they contend for all that the plan remembers. */
static void threads_share(const char* text) {
  enum { count = 4 };
  dk_plan* plan = dk_plan_read(text, 0, NULL);
  pthread_t threads[count];
  Job jobs[count];
  for (int i = 0; i < count; ++i) {
    jobs[i] = (Job){plan, 51 + 10 * (i % 2), 0};
    CHECK(pthread_create(&threads[i], NULL, sum_levels, &jobs[i]) == 0);
  }
  for (int i = 0; i < count; ++i) pthread_join(threads[i], NULL);
  for (int i = 0; i < count; ++i) {
    Job alone = {plan, jobs[i].width, 0};
    sum_levels(&alone);
    CHECK(alone.sum == jobs[i].sum);
  }
  dk_plan_free(plan);
}

int main(int argc, char** argv) {
  CHECK(argc == 2);
  FILE* cases = fopen(argv[1], "r");
  CHECK(cases != NULL);
  char* line = NULL;
  size_t capacity = 0;
  int count = 0;
  for (; getline(&line, &capacity, cases) > 0; ++count) gives_what_cpp_gives(line);
  free(line);
  fclose(cases);
  CHECK(count > 0);

  errors_are_values();
  threads_share("{\"generator\": \"delve\", \"mask\": \"circle\"}");
  threads_share("{\"generator\": \"caves\", \"endless\": \"0,0\"}");
  printf("C: %d levels are those of C++\n", count);
  return 0;
}
