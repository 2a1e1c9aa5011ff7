// A toy game whose units are commanded one by one. The bot gathers gold, trains workers and
// soldiers at its hall, and razes the hall of an enemy who does nothing.
#include "check.h"

enum { SIDE = 16, MOST_UNITS = 8, DEED_TICKS = 10, LAST_TICK = 3000 };
enum { GOLD = 0, WORKER = 0, SOLDIER = 1 };

static const MargraveUnitKind KINDS[] = {
    {.name = "worker", .price = {1}, .population = 1, .hp = 1, .step_ticks = DEED_TICKS},
    {.name = "soldier",
     .role = MARGRAVE_UNIT_ROLE_WARRIOR,
     .price = {2},
     .population = 1,
     .hp = 4,
     .damage = 2,
     .attack_ticks = DEED_TICKS,
     .step_ticks = DEED_TICKS}};

// The game's state. A unit's id is its place in `units`.
static MargraveUnit units[MOST_UNITS] = {{.kind = WORKER, .pos = {2, 3}, .hp = 1}};
static uint32_t unit_count = 1;
static MargraveBuilding hall = {.pos = {3, 3}, .hp = 20};
static MargraveForeignBuilding enemy = {.team = 1, .pos = {12, 12}, .hp = 20, .in_sight = 1};
static MargraveTreasury treasury = {.population_limit = MOST_UNITS, .has_population_limit = 1};
static const MargraveDeposit mine = {.pos = {0, 2}, .amount = 1000, .resource = GOLD};

static MargraveBot *new_bot(void) {
    const uint8_t trains[] = {WORKER, SOLDIER}, accepts[] = {GOLD};
    const MargraveResourceKind gold = {
        .name = "gold", .role = MARGRAVE_RESOURCE_ROLE_MATERIAL, .growth = MARGRAVE_GROWTH_FINITE};
    const MargraveBuildingKind kind = {.name = "hall",
                                       .price = {50},
                                       .trains = trains,
                                       .train_count = 2,
                                       .accepts = accepts,
                                       .accept_count = 1};
    const MargraveLevel level = {.side = 2, .height = 1, .hp = 20};
    MargraveCatalogue *catalogue;
    check(margrave_catalogue_new(&catalogue));
    check(margrave_catalogue_add_resource(catalogue, &gold, sizeof gold));
    check(margrave_catalogue_add_unit(catalogue, &KINDS[WORKER], sizeof *KINDS));
    check(margrave_catalogue_add_unit(catalogue, &KINDS[SOLDIER], sizeof *KINDS));
    check(margrave_catalogue_add_building(catalogue, &kind, sizeof kind, &level, 1, sizeof level));

    const MargraveBotSetup setup = {.grid = {.width = SIDE, .height = SIDE}, .start = hall.pos};
    const char *profile;
    MargraveBot *bot;
    check(margrave_built_in_profile("general", &profile));
    check(margrave_bot_new(profile, catalogue, &setup, sizeof setup, &bot));
    margrave_catalogue_free(catalogue);
    return bot;
}

static void show_what_stays(MargraveBot *bot) {
    MargraveTile tiles[SIDE * SIDE];
    for (int tile = 0; tile < SIDE * SIDE; ++tile)
        tiles[tile] = (MargraveTile){.terrain = MARGRAVE_TERRAIN_BUILDABLE};
    check(margrave_bot_observe_rows(bot, 0, tiles, SIDE * SIDE, sizeof *tiles));
    check(margrave_bot_observe_deposits(bot, &mine, 1, sizeof mine));
    check(margrave_bot_observe_enemies(bot, &enemy.team, 1));
}

// A real game would check each command as it checks a person's.
static void begin(MargraveCommand command, uint32_t tick) {
    const MargraveActivity activity = {
        .deed = command.deed, .pos = command.pos, .kind = command.kind, .until = tick + DEED_TICKS};
    if (command.deed == MARGRAVE_DEED_TRAIN) {
        treasury.funds[GOLD] = (uint16_t)(treasury.funds[GOLD] - KINDS[command.kind].price[GOLD]);
        hall.activity = activity;
    } else {
        units[command.id].activity = activity;
    }
}

static void play(MargraveBot *bot, uint32_t tick) {
    check(margrave_bot_observe_buildings(bot, &hall, 1, sizeof hall));
    check(margrave_bot_observe_units(bot, units, unit_count, sizeof *units));
    check(margrave_bot_observe_foreign_buildings(bot, &enemy, 1, sizeof enemy));
    check(margrave_bot_observe_treasury(bot, &treasury, sizeof treasury));
    size_t count;
    check(margrave_bot_play(bot, tick, &count));
    for (size_t index = 0; index < count; ++index) {
        MargraveCommand command;
        check(margrave_bot_command(bot, index, &command, sizeof command));
        begin(command, tick);
    }
}

static void finish_deed(MargraveUnit *unit, uint32_t tick) {
    const uint32_t damage = KINDS[unit->kind].damage;
    switch (unit->activity.deed) {
    case MARGRAVE_DEED_MOVE:
        unit->pos = unit->activity.pos;
        break;
    case MARGRAVE_DEED_GATHER:
        unit->cargo_plus_one = GOLD + 1;
        break;
    case MARGRAVE_DEED_BRING_BACK:
        unit->cargo_plus_one = 0;
        ++treasury.funds[GOLD];
        printf("tick %u: unit %u brings gold\n", tick, unit->id);
        break;
    case MARGRAVE_DEED_ATTACK:
        enemy.hp = enemy.hp > damage ? enemy.hp - damage : 0;
        break;
    }
    unit->activity = (MargraveActivity){0};
}

static void finish_training(uint32_t tick) {
    const MargraveActivity done = hall.activity;
    hall.activity = (MargraveActivity){0};
    if (done.deed != MARGRAVE_DEED_TRAIN || unit_count == MOST_UNITS)
        return;
    units[unit_count] = (MargraveUnit){
        .id = unit_count, .kind = done.kind, .pos = done.pos, .hp = KINDS[done.kind].hp};
    ++unit_count;
    printf("tick %u: trained a %s\n", tick, KINDS[done.kind].name);
}

int main(void) {
    MargraveBot *bot = new_bot();
    show_what_stays(bot);
    for (uint32_t tick = 0; tick < LAST_TICK && enemy.hp > 0; ++tick) {
        for (uint32_t id = 0; id < unit_count; ++id)
            if (units[id].activity.until == tick)
                finish_deed(&units[id], tick);
        if (hall.activity.until == tick)
            finish_training(tick);
        play(bot, tick);
    }
    puts(enemy.hp > 0 ? "the enemy's hall stands" : "the enemy's hall falls");
    margrave_bot_free(bot);
}
