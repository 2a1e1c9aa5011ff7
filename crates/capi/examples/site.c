// Where to build a farm: near the hall on foot, and not in the gate.
#include "check.h"

enum { WIDTH = 9, HEIGHT = 3, TILES = WIDTH * HEIGHT };

static const char picture[] = "##.#....."
                              "H........"
                              "##.#.....";

int main(void) {
    const MargraveGrid grid = {.width = WIDTH, .height = HEIGHT};
    uint8_t walls[TILES];
    for (size_t tile = 0; tile < TILES; ++tile)
        walls[tile] = picture[tile] != '.';

    const MargravePos door = {1, 1};
    const MargraveFieldInputs inputs = {
        .sources = &door, .source_count = 1, .obstacles = walls, .tile_count = TILES};
    MargraveField *field;
    uint32_t walks[TILES];
    check(margrave_field_new(grid, &field));
    check(margrave_field_update(field, &inputs, sizeof inputs));
    check(margrave_field_distances(field, walks, TILES));
    margrave_field_free(field);

    const MargraveScores near_the_hall = {.values = walks, .weight = 1};
    MargravePlacement farm = {.unusable = walls,
                              .tile_count = TILES,
                              .layers = &near_the_hall,
                              .layer_count = 1,
                              .width = 2};
    MargraveSite site;
    check(margrave_site_find(grid, &farm, sizeof farm, &site, sizeof site));
    printf("nearest: (%d, %d)\n", site.origin.x, site.origin.y);

    const MargraveMovement on_foot = {.obstacles = walls, .tile_count = TILES};
    farm.keep_open = &on_foot;
    farm.keep_open_size = sizeof on_foot;
    check(margrave_site_find(grid, &farm, sizeof farm, &site, sizeof site));
    printf("with the gate open: (%d, %d)\n", site.origin.x, site.origin.y);
}
