// A scout by a pillar: its view, a line of sight, its team's fog, and where to explore next.
#include "check.h"

enum { WIDTH = 7, HEIGHT = 3, TILES = WIDTH * HEIGHT, PILLAR = WIDTH + 2, SCOUT = 1 };

static const MargraveGrid field = {.width = WIDTH, .height = HEIGHT};

static void print_fog(const MargraveFog *fog) {
    uint8_t states[TILES];
    check(margrave_fog_states(fog, states, TILES));
    for (size_t tile = 0; tile < TILES; ++tile)
        printf("%c%s", ".+#"[states[tile]], (tile + 1) % WIDTH ? "" : "\n");
}

int main(void) {
    const uint8_t opaque[TILES] = {[PILLAR] = 1};
    MargraveSight sight = {.opaque = opaque, .tile_count = TILES};
    MargraveEye eye = {.pos = {0, 1}, .radius = 3};

    MargraveView *view;
    const MargravePos *tiles;
    size_t count;
    uint8_t seen;
    check(margrave_view_new(field, &view));
    check(margrave_view_update(view, &sight, sizeof sight, &eye, sizeof eye, &tiles, &count));
    check(margrave_sees(field, &sight, sizeof sight, &eye, sizeof eye, (MargravePos){3, 1}, &seen));
    printf("%zu tiles; behind the pillar: %s\n", count, seen ? "seen" : "hidden");
    margrave_view_free(view);

    // The pillar falls, and the scout steps up and turns to the right.
    MargraveFog *fog;
    check(margrave_fog_new(field, &fog));
    check(margrave_fog_watch(fog, SCOUT, &eye, sizeof eye, &sight, sizeof sight));
    sight.opaque = NULL;
    check(margrave_fog_update(fog, (MargraveRect){{2, 1}, 1, 1}, &sight, sizeof sight));
    eye.pos.x = 1;
    eye.cone = 90;
    check(margrave_fog_watch(fog, SCOUT, &eye, sizeof eye, &sight, sizeof sight));
    print_fog(fog);

    const MargraveMovement on_foot = {0};
    MargravePos next;
    uint8_t found;
    check(margrave_fog_next_to_explore(fog, eye.pos, &on_foot, sizeof on_foot, &next, &found));
    if (found)
        printf("explore (%d, %d)\n", next.x, next.y);
    margrave_fog_free(fog);
}
