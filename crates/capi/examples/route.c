// Two halls and a door: a route through it, the regions, and what a tower there would do.
#include "check.h"

enum { WIDTH = 7, HEIGHT = 3, TILES = WIDTH * HEIGHT };

static const MargraveGrid grid = {.width = WIDTH, .height = HEIGHT};

static void print_route(const MargraveRoute *route, const MargravePos *tiles) {
    printf("%s for %u:", route->arrives ? "arrives" : "comes near", route->cost);
    for (size_t step = 0; step < route->tile_count; ++step)
        printf(" (%d, %d)", tiles[step].x, tiles[step].y);
    putchar('\n');
}

static void print_passes(const MargraveMovement *movement) {
    MargraveRegions *regions;
    uint32_t region_count, pass_count;
    check(margrave_regions_new(grid, movement, sizeof *movement, NULL, 0, &regions));
    check(margrave_regions_count(regions, &region_count, &pass_count));
    printf("%u regions\n", region_count);
    for (uint32_t number = 0; number < pass_count; ++number) {
        MargravePass pass;
        check(margrave_regions_pass(regions, number, &pass, sizeof pass));
        printf("a pass at (%d, %d), %u wide\n", pass.at.x, pass.at.y, pass.width);
    }
    margrave_regions_free(regions);
}

// A brook runs between the first two columns.
static uint32_t toll(void *brook_toll, MargravePos from, MargravePos to) {
    return from.x + to.x == 1 ? *(const uint32_t *)brook_toll : 0;
}

int main(void) {
    const uint8_t walls[TILES] = {[3] = 1, [2 * WIDTH + 3] = 1};
    uint32_t brook_toll = 10;
    MargraveMovement on_foot = {
        .obstacles = walls, .tile_count = TILES, .toll = toll, .context = &brook_toll};

    const MargravePos goal = {5, 1};
    MargravePos tiles[TILES] = {{0, 0}};
    const MargraveTrip trip = {.start = {0, 1},
                               .goals = &goal,
                               .goal_count = 1,
                               .or_nearest = 1,
                               .tiles = tiles,
                               .tile_capacity = TILES};
    MargraveRoute route;
    check(margrave_route_find(grid, &on_foot, sizeof on_foot, &trip, sizeof trip, &route,
                              sizeof route));
    print_route(&route, tiles);
    print_passes(&on_foot);

    const MargraveRect tower = {.origin = {3, 1}, .width = 1, .height = 1};
    uint8_t cuts;
    check(margrave_would_cut(grid, &on_foot, sizeof on_foot, tower, &cuts));
    puts(cuts ? "a tower would cut the map" : "a tower would do no harm");

    // A finder serves many trips, and is told where the map has changed.
    MargraveFinder *finder;
    check(margrave_finder_new(grid, &on_foot, sizeof on_foot, &finder));
    const uint8_t with_tower[TILES] = {[3] = 1, [WIDTH + 3] = 1, [2 * WIDTH + 3] = 1};
    on_foot.obstacles = with_tower;
    check(margrave_finder_update(finder, tower, &on_foot, sizeof on_foot));
    check(margrave_finder_find(finder, &trip, sizeof trip, &route, sizeof route));
    print_route(&route, tiles);
    margrave_finder_free(finder);
}
