// A raider in a corridor: its threat, a save, the safest tile, a flee map, and unequal goals.
#include "check.h"

enum { TILES = 12 };

static const MargraveGrid corridor = {.width = TILES, .height = 1};

static void print_threat(const MargraveInfluence *threat) {
    const uint32_t *values;
    size_t count;
    check(margrave_influence_values(threat, &values, &count));
    for (size_t tile = 0; tile < count; ++tile)
        printf("%u%c", values[tile], tile + 1 < count ? ' ' : '\n');
}

static void print_field(const MargraveField *field) {
    for (int32_t x = 0; x < TILES; ++x) {
        int64_t value;
        check(margrave_field_value(field, (MargravePos){x, 0}, &value));
        printf("%lld%c", (long long)value, x + 1 < TILES ? ' ' : '\n');
    }
}

// Saves the map as a game would, and goes on with what it loads. Ids stay good.
static MargraveInfluence *reload(MargraveInfluence *old) {
    const uint8_t *bytes;
    size_t count;
    MargraveInfluence *loaded;
    check(margrave_influence_save(old, &bytes, &count));
    check(margrave_influence_restore(bytes, count, &loaded));
    margrave_influence_free(old);
    return loaded;
}

int main(void) {
    MargraveInfluence *threat;
    MargraveStamp raider = {.range = 3, .strength = 8, .falloff = MARGRAVE_FALLOFF_LINEAR};
    uint64_t id;
    check(margrave_influence_new(corridor, &threat));
    check(margrave_influence_add(threat, &raider, sizeof raider, &id));
    threat = reload(threat);
    raider.pos.x = 2;
    check(margrave_influence_update(threat, id, &raider, sizeof raider));
    print_threat(threat);

    const MargraveMovement on_foot = {0};
    MargravePos safest;
    check(margrave_influence_safest_near(threat, (MargravePos){3, 0}, 5, &on_foot, sizeof on_foot,
                                         &safest));
    printf("safest: (%d, %d)\n", safest.x, safest.y);
    margrave_influence_free(threat);

    // The distances from the raider become a flee map, whose paths lead away from it.
    const MargraveFieldInputs inputs = {
        .sources = &raider.pos, .source_count = 1, .straight_cost = 5};
    MargraveField *field;
    check(margrave_field_new(corridor, &field));
    check(margrave_field_update(field, &inputs, sizeof inputs));
    check(margrave_field_flee(field, field, 120));
    print_field(field);

    // Gold is worth a walk that is dearer by 25 than one to bread.
    const MargravePos bread_and_gold[] = {{0, 0}, {TILES - 1, 0}};
    const int32_t starts[] = {0, -25};
    check(margrave_field_recompute(field, bread_and_gold, starts, 2));
    print_field(field);
    margrave_field_free(field);
}
