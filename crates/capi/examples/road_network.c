// Keeps a plan from turn to turn, while one worker builds it, a town is founded and the game is
// saved.
#include "check.h"

enum { WIDTH = 12, TURNS = 6 };

// The worker takes the first tile that has a bonus.
static void work(MargraveRoadNetwork *roads, uint16_t *build_times, uint32_t turn) {
    for (MargravePos pos = {0, 0}; pos.x < WIDTH; ++pos.x) {
        uint8_t bonus;
        check(margrave_road_network_bonus(roads, pos, &bonus));
        if (bonus > 0) {
            printf("turn %u: road at x=%d\n", (unsigned)turn, pos.x);
            build_times[pos.x] = MARGRAVE_ROAD_BUILT;
            check(margrave_road_network_notify(roads, MARGRAVE_ROAD_EVENT_ROAD_BUILT, pos));
            break;
        }
    }
}

// Saves the network as a game would, and goes on with what it loads.
static MargraveRoadNetwork *reload(MargraveRoadNetwork *old) {
    const uint8_t *bytes;
    size_t count;
    MargraveRoadNetwork *loaded;
    check(margrave_road_network_save(old, &bytes, &count));
    check(margrave_road_network_restore(bytes, count, &loaded));
    margrave_road_network_free(old);
    return loaded;
}

int main(void) {
    uint16_t build_times[WIDTH];
    for (int x = 0; x < WIDTH; ++x)
        build_times[x] = 2;
    const MargravePos cities[] = {{0, 0}, {8, 0}, {5, 0}, {11, 0}};
    const MargraveRoadLinkEnd harbours[] = {{.pos = {0, 0}, .link = 1}, {.pos = {8, 0}, .link = 1}};
    MargraveRoadSurvey survey = {.build_times = build_times,
                                 .tile_count = WIDTH,
                                 .cities = cities,
                                 .city_count = 3,
                                 .link_ends = harbours,
                                 .link_end_count = 2};
    const MargraveGrid grid = {.width = WIDTH, .height = 1};
    MargraveRoadNetwork *roads;
    check(margrave_road_network_new(grid, NULL, 0, &roads));

    for (uint32_t turn = 1; turn <= TURNS; ++turn) {
        if (turn == 4) {
            survey.city_count = 4;
            check(margrave_road_network_notify(roads, MARGRAVE_ROAD_EVENT_CITY_FOUNDED, cities[3]));
            roads = reload(roads);
        }
        check(margrave_road_network_update(roads, turn, &survey, sizeof survey));
        work(roads, build_times, turn);
    }
    margrave_road_network_free(roads);
}
