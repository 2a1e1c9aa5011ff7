// Distances around a wall, a path down them, and a repair when the gap closes.
#include "check.h"

enum { WIDTH = 5, HEIGHT = 3, TILES = WIDTH * HEIGHT };

static void print(const MargraveField *field) {
    uint32_t distances[TILES];
    check(margrave_field_distances(field, distances, TILES));
    for (int tile = 0; tile < TILES; ++tile) {
        putchar(distances[tile] == MARGRAVE_UNREACHABLE ? '.' : '0' + (int)distances[tile]);
        if (tile % WIDTH == WIDTH - 1)
            putchar('\n');
    }
}

int main(void) {
    const MargraveGrid grid = {
        .width = WIDTH, .height = HEIGHT, .topology = MARGRAVE_TOPOLOGY_SQUARE8};
    const uint8_t walls[TILES] = {[2] = 1, [WIDTH + 2] = 1};
    const MargravePos source = {0, 0};
    const MargraveFieldInputs inputs = {
        .sources = &source, .source_count = 1, .obstacles = walls, .tile_count = TILES};
    MargraveField *field;
    check(margrave_field_new(grid, &field));
    check(margrave_field_update(field, &inputs, sizeof inputs));
    print(field);

    const MargravePos *path;
    size_t length;
    check(margrave_field_path(field, (MargravePos){3, 1}, SIZE_MAX, &path, &length));
    for (size_t step = 0; step < length; ++step)
        printf("(%d, %d)%c", path[step].x, path[step].y, step + 1 < length ? ' ' : '\n');

    const MargraveEdit close = {.change = MARGRAVE_CHANGE_BLOCK, .pos = {2, 2}};
    check(margrave_field_repair(field, &close, 1, sizeof close));
    print(field);
    margrave_field_free(field);
}
