// Two halls and a door: units are given places on the other side, and meet on the way.
#include "check.h"

enum { WIDTH = 7, HEIGHT = 3, TILES = WIDTH * HEIGHT, UNITS = 4 };

static const MargraveGrid grid = {.width = WIDTH, .height = HEIGHT};
static const uint8_t walls[TILES] = {[3] = 1, [2 * WIDTH + 3] = 1};
static const MargraveMovement on_foot = {.obstacles = walls, .tile_count = TILES};

// Takes the steps of one tick, and says whether all units have arrived.
static int tick(MargraveCrowd *crowd, const MargraveCrowdView *view, MargraveMover *units) {
    MargraveStep steps[UNITS];
    check(margrave_crowd_tick(crowd, view, sizeof *view, steps));
    int have_arrived = 1;
    for (size_t unit = 0; unit < UNITS; ++unit) {
        units[unit].pos = steps[unit].to;
        have_arrived &= steps[unit].travel == MARGRAVE_TRAVEL_ARRIVED && !steps[unit].moves;
    }
    return have_arrived;
}

// Where all trips are known ahead, a planner finds them and then shortens them.
static void plan(void) {
    const MargravePos starts[] = {{0, 1}, {6, 1}}, goals[] = {{6, 1}, {0, 1}};
    MargravePlanner *planner;
    MargravePlanning planning;
    check(margrave_planner_new(grid, &on_foot, sizeof on_foot, starts, goals, 2, &planner));
    check(margrave_planner_advance(planner, 10000, &planning, sizeof planning));
    printf("a plan of %u steps\n", (unsigned)planning.sum_of_costs);
    margrave_planner_free(planner);
}

int main(void) {
    MargraveCrowd *crowd;
    check(margrave_crowd_new(grid, &on_foot, sizeof on_foot, NULL, 0, &crowd));

    const MargraveGoal goals[] = {
        {.area.origin = {6, 1}, .stand = MARGRAVE_STAND_AROUND, .room = 2},
        {.area.origin = {0, 1}, .stand = MARGRAVE_STAND_AROUND, .room = 2}};
    MargraveMover units[UNITS] = {{.id = 1, .pos = {0, 0}, .goal = 1},
                                  {.id = 2, .pos = {0, 2}, .goal = 1},
                                  {.id = 3, .pos = {6, 0}, .goal = 2},
                                  {.id = 4, .pos = {6, 2}, .goal = 2}};
    const MargraveCrowdView view = {.units = units,
                                    .unit_count = UNITS,
                                    .unit_size = sizeof *units,
                                    .goals = goals,
                                    .goal_count = 2,
                                    .goal_size = sizeof *goals};

    // It would be cheaper for all to stay on their own side.
    uint32_t cheapest[UNITS];
    check(margrave_crowd_assign(crowd, &view, sizeof view, cheapest));
    printf("cheapest goals: %u %u %u %u\n", cheapest[0], cheapest[1], cheapest[2], cheapest[3]);

    for (int is_over = 0; !is_over;)
        is_over = tick(crowd, &view, units);
    for (size_t unit = 0; unit < UNITS; ++unit)
        puts(units[unit].pos.x > 3 ? "east" : "west");
    margrave_crowd_free(crowd);
    plan();
}
