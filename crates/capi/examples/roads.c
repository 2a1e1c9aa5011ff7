// Joins two cities by way of an old road.
#include "check.h"

enum { WIDTH = 7, HEIGHT = 3, TILES = WIDTH * HEIGHT };

static const char MAP[] = ".=====."
                          "C..~..C"
                          ".......";

int main(void) {
    uint16_t build_times[TILES];
    for (int tile = 0; tile < TILES; ++tile)
        build_times[tile] = MAP[tile] == '='   ? MARGRAVE_ROAD_BUILT
                            : MAP[tile] == '~' ? MARGRAVE_ROAD_BLOCKED
                                               : 2;
    const MargraveGrid grid = {.width = WIDTH, .height = HEIGHT};
    const MargravePos cities[] = {{0, 1}, {6, 1}};
    const MargraveRoadInputs inputs = {
        .build_times = build_times, .tile_count = TILES, .cities = cities, .city_count = 2};
    MargraveRoadPlan *plan;
    check(margrave_roads_plan(grid, &inputs, sizeof inputs, &plan));

    MargraveRoadSummary summary;
    check(margrave_roads_summary(plan, &summary, sizeof summary));
    printf("%zu network, %zu new tiles, %lu turns\n", summary.network_count, summary.new_tile_count,
           (unsigned long)summary.build_time);
    for (size_t next = 0; next < summary.new_tile_count; ++next)
        printf("build at (%d, %d)\n", summary.new_tiles[next].x, summary.new_tiles[next].y);
    margrave_roads_free(plan);
}
