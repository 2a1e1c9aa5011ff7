// The jobs of `cargo xtask interfaces`, through the C library.
#include "check.h"

#include <time.h>

enum { SMALL = 32, LARGE = 1024 };

static uint16_t small[SMALL * SMALL], large[LARGE * LARGE];
static uint32_t distances[LARGE * LARGE];

static void load(const char *name, uint16_t *costs, size_t tiles) {
    FILE *file = fopen(name, "rb");
    if (!file || fread(costs, sizeof *costs, tiles, file) != tiles) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    fclose(file);
}

static MargraveGrid square(uint32_t side) {
    return (MargraveGrid){.width = side, .height = side, .topology = MARGRAVE_TOPOLOGY_SQUARE8};
}

static MargraveMovement over(const uint16_t *costs, size_t tiles) {
    return (MargraveMovement){
        .terrain = costs, .tile_count = tiles, .straight_cost = 10, .diagonal_cost = 14};
}

static uint32_t route(void) {
    const MargraveMovement movement = over(small, SMALL * SMALL);
    const MargravePos goal = {SMALL - 1, SMALL - 1};
    MargravePos tiles[SMALL * SMALL];
    const MargraveTrip trip = {
        .goals = &goal, .goal_count = 1, .tiles = tiles, .tile_capacity = SMALL * SMALL};
    MargraveRoute found;
    check(margrave_route_find(square(SMALL), &movement, sizeof movement, &trip, sizeof trip, &found,
                              sizeof found));
    return found.cost;
}

static uint32_t field(void) {
    const MargraveMovement movement = over(large, LARGE * LARGE);
    const MargravePos source = {0, 0};
    const MargraveWalk walk = {.sources = &source, .source_count = 1, .away = 1};
    MargraveField *made;
    check(margrave_field_new(square(LARGE), &made));
    check(margrave_field_walk(made, &movement, sizeof movement, &walk, sizeof walk));
    check(margrave_field_distances(made, distances, LARGE * LARGE));
    margrave_field_free(made);
    return distances[LARGE * LARGE - 1];
}

// The answer, and the microseconds for a call in the best of some runs of `calls`.
static void print_best(const char *before, uint32_t (*job)(void), int calls) {
    clock_t least = 0;
    for (int run = 0; run < 6; ++run) {
        const clock_t start = clock();
        for (int call = 0; call < calls; ++call)
            job();
        const clock_t taken = clock() - start;
        least = run == 0 || taken < least ? taken : least;
    }
    printf("%s[%u, %f]", before, job(), (double)least * 1e6 / CLOCKS_PER_SEC / calls);
}

int main(void) {
    load("small.map", small, SMALL * SMALL);
    load("large.map", large, LARGE * LARGE);
    print_best("[", route, 100);
    print_best(", ", field, 1);
    puts("]");
}
