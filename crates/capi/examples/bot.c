// The bot in a game that stands still: a swarm and ten workers on a meadow. Halfway through it is
// saved and restored.
#include "check.h"

enum { SIDE = 32, WORKERS = 10, TICKS = 400 };
enum { SWARM = 0, WOOD = 0, WHEAT = 1 }; // kinds in Globulation 2's catalogue

static void show_row(MargraveBot *bot, uint32_t y) {
    MargraveTile row[SIDE];
    for (int x = 0; x < SIDE; ++x) {
        const uint8_t resource = y == 7 ? WHEAT + 1 : y == 24 ? WOOD + 1 : 0;
        const uint8_t terrain = y < 7 ? MARGRAVE_TERRAIN_WATER : MARGRAVE_TERRAIN_BUILDABLE;
        row[x] = (MargraveTile){.terrain = terrain, .resource_plus_one = resource};
    }
    check(margrave_bot_observe_rows(bot, y, row, SIDE, sizeof *row));
}

static void show_pieces(MargraveBot *bot) {
    const MargraveBuilding swarm = {.id = 0, .kind = SWARM, .pos = {14, 12}, .hp = 700};
    MargraveUnit workers[WORKERS];
    for (int worker = 0; worker < WORKERS; ++worker)
        workers[worker] = (MargraveUnit){.pos = {14 + worker, 17}, .hp = 200};
    check(margrave_bot_observe_buildings(bot, &swarm, 1, sizeof swarm));
    check(margrave_bot_observe_units(bot, workers, WORKERS, sizeof *workers));
}

static void play(MargraveBot *bot, uint32_t tick) {
    MargraveNeeds needs;
    check(margrave_bot_begin_tick(bot, tick, &needs, sizeof needs));
    for (uint32_t row = 0; row < needs.row_count; ++row)
        show_row(bot, needs.first_row + row);
    if (needs.pieces)
        show_pieces(bot);

    MargraveOrder order;
    check(margrave_bot_next_order(bot, &order, sizeof order));
    if (order.action == MARGRAVE_ACTION_BUILD)
        printf("tick %u: build kind %d at (%d, %d)\n", tick, order.kind, order.pos.x, order.pos.y);
    if (order.action == MARGRAVE_ACTION_SET_STAFF)
        printf("tick %u: staff building %u with %d\n", tick, order.id, order.staff);
}

int main(void) {
    const MargraveBotSetup setup = {.seed = 1,
                                    .grid = {.width = SIDE,
                                             .height = SIDE,
                                             .topology = MARGRAVE_TOPOLOGY_SQUARE8,
                                             .wrap = MARGRAVE_WRAP_BOTH},
                                    .start = {16, 14}};
    const char *profile;
    MargraveCatalogue *catalogue;
    MargraveBot *bot;
    check(margrave_built_in_profile("margrave", &profile));
    check(margrave_glob2_catalogue(&catalogue));
    check(margrave_bot_new(profile, catalogue, &setup, sizeof setup, &bot));
    margrave_catalogue_free(catalogue);
    for (uint32_t tick = 0; tick < TICKS / 2; ++tick)
        play(bot, tick);

    const uint8_t *bytes;
    size_t count;
    MargraveBot *restored;
    check(margrave_bot_save(bot, &bytes, &count));
    check(margrave_bot_restore(bytes, count, &restored));
    margrave_bot_free(bot);
    for (uint32_t tick = TICKS / 2; tick < TICKS; ++tick)
        play(restored, tick);

    const char *report;
    check(margrave_bot_status(restored, &report));
    printf("report:\n%s\n", report);
    margrave_bot_free(restored);
}
