#include "MargraveAI.h"

#include "Building.h"
#include "Game.h"
#include "Order.h"
#include "Player.h"
#include "Stream.h"
#include "Team.h"
#include "Unit.h"

#include <boost/make_shared.hpp>

#include <algorithm>
#include <iostream>

namespace {

// Far above the state on the largest map; a damaged save may claim any length.
constexpr Uint32 MAX_STATE_BYTES = 64U << 20;

uint8_t byte(int value) {
    return static_cast<uint8_t>(std::clamp(value, 0, UINT8_MAX));
}

uint32_t hitPoints(int hp) {
    return static_cast<uint32_t>(std::max(hp, 0));
}

MargravePhase phase(const Building &building) {
    if (building.buildingState == Building::WAITING_FOR_DESTRUCTION)
        return MARGRAVE_PHASE_DEMOLITION;
    if (building.buildingState != Building::ALIVE)
        return MARGRAVE_PHASE_EMPTYING;
    if (!building.type->isBuildingSite)
        return MARGRAVE_PHASE_FINISHED;
    switch (building.constructionResultState) {
    case Building::UPGRADE:
        return MARGRAVE_PHASE_UPGRADE;
    case Building::REPAIR:
        return MARGRAVE_PHASE_REPAIR;
    default:
        return MARGRAVE_PHASE_CONSTRUCTION;
    }
}

// Visits a team's units or buildings. Most of its slots are empty, so they are skipped in blocks.
template <typename Piece, typename Visit> void forEach(Piece *const *slots, Visit visit) {
    constexpr int BLOCK = 32;
    static_assert(Piece::MAX_COUNT % BLOCK == 0);
    for (Piece *const *block = slots; block != slots + Piece::MAX_COUNT; block += BLOCK) {
        uintptr_t any = 0;
        for (int slot = 0; slot < BLOCK; ++slot)
            any |= reinterpret_cast<uintptr_t>(block[slot]);
        if (any == 0)
            continue;
        for (int slot = 0; slot < BLOCK; ++slot)
            if (block[slot])
                visit(*block[slot]);
    }
}

bool stands(const Building *building) {
    return building && building->buildingState != Building::DEAD;
}

void describe(const Building &building, MargraveBuilding &own) {
    own.id = building.gid;
    own.pos = {building.posX, building.posY};
    own.hp = hitPoints(building.hp);
    for (int resource = 0; resource < MAX_RESSOURCES; ++resource)
        own.stock[resource] = static_cast<uint16_t>(std::max(building.ressources[resource], 0));
    own.kind = byte(building.type->shortTypeNum);
    own.level = byte(building.type->level);
    own.phase = phase(building);
    own.staff_wanted = byte(building.maxUnitWorking);
    own.staff = static_cast<uint8_t>(building.unitsWorking.size());
    own.precedence = static_cast<int8_t>(building.priority);
    own.guests = static_cast<uint8_t>(building.unitsInside.size());
    if (building.type->unitProductionTime)
        std::transform(building.ratio, building.ratio + NB_UNIT_TYPE, own.ratios, byte);
    own.radius = byte(building.unitStayRange);
    own.min_level = byte(building.minLevelToFlag);
    own.under_attack = building.underAttackTimer;
}

void describe(const Unit &unit, MargraveUnit &own) {
    own.pos = {unit.posX, unit.posY};
    own.hp = hitPoints(unit.hp);
    own.kind = byte(unit.typeNum);
    own.condition = unit.medical == Unit::MED_HUNGRY    ? MARGRAVE_CONDITION_HUNGRY
                    : unit.medical == Unit::MED_DAMAGED ? MARGRAVE_CONDITION_HURT
                                                        : MARGRAVE_CONDITION_HEALTHY;
    if (unit.attachedBuilding && unit.activity != Unit::ACT_RANDOM) {
        own.job =
            unit.activity == Unit::ACT_UPGRADING ? MARGRAVE_JOB_VISITING : MARGRAVE_JOB_WORKING;
        own.building = unit.attachedBuilding->gid;
    }
    own.under_attack = unit.underAttackTimer;
    own.walk = byte(unit.level[WALK]);
    own.swim = byte(unit.level[SWIM]);
    own.work = byte(unit.level[HARVEST]);
    own.fight = byte(unit.typeNum == EXPLORER
                         ? unit.level[MAGIC_ATTACK_GROUND]
                         : std::min(unit.level[ATTACK_SPEED], unit.level[ATTACK_STRENGTH]));
}

// A team sees its own areas everywhere, and the ground once it has discovered it.
MargraveTile describe(const Map &map, unsigned index, Uint32 viewer) {
    const Case &cell = map.cases[index];
    MargraveTile tile{};
    tile.areas = static_cast<uint8_t>(((cell.forbidden & viewer) ? MARGRAVE_AREA_FORBIDDEN : 0) |
                                      ((cell.guardArea & viewer) ? MARGRAVE_AREA_GUARD : 0) |
                                      ((cell.clearArea & viewer) ? MARGRAVE_AREA_CLEARING : 0));
    if (map.mapDiscovered[index] & viewer) {
        tile.terrain = map.isGrass(index)   ? MARGRAVE_TERRAIN_BUILDABLE
                       : map.isWater(index) ? MARGRAVE_TERRAIN_WATER
                                            : MARGRAVE_TERRAIN_WALKABLE;
        if (cell.ressource.type != NO_RES_TYPE)
            tile.resource_plus_one = byte(cell.ressource.type + 1);
    }
    return tile;
}

bool sees(const Team &viewer, int x, int y) {
    return viewer.map->isFOWDiscovered(x, y, static_cast<int>(viewer.me));
}

bool sees(const Team &viewer, const Building &building) {
    for (int y = 0; y < building.type->height; ++y)
        for (int x = 0; x < building.type->width; ++x)
            if (sees(viewer, building.posX + x, building.posY + y))
                return true;
    return false;
}

void addKnownBuildings(const Team &viewer, const Team &owner,
                       std::vector<MargraveForeignBuilding> &known) {
    forEach(owner.myBuildings, [&](const Building &building) {
        if (!stands(&building) || building.type->isVirtual)
            return;
        const bool inSight = sees(viewer, building);
        if (!inSight && !(building.seenByMask & viewer.me))
            return;
        MargraveForeignBuilding &seen = known.emplace_back();
        seen.id = building.gid;
        seen.pos = {building.posX, building.posY};
        seen.hp = inSight ? hitPoints(building.hp) : 0;
        seen.team = byte(owner.teamNumber);
        seen.kind = byte(building.type->shortTypeNum);
        seen.level = byte(building.type->level);
        seen.phase = phase(building);
        seen.in_sight = inSight;
    });
}

void addUnitsInSight(const Team &viewer, const Team &owner,
                     std::vector<MargraveForeignUnit> &seen) {
    forEach(owner.myUnits, [&](const Unit &unit) {
        if (sees(viewer, unit.posX, unit.posY) && unit.displacement != Unit::DIS_INSIDE)
            seen.push_back(
                {{unit.posX, unit.posY}, byte(owner.teamNumber), byte(unit.typeNum), {}});
    });
}

// The engine's order replaces all of a team's relations, so the others are repeated as they are.
boost::shared_ptr<Order> showInns(const Team &host, uint32_t guest, bool shown) {
    const Uint32 mask = guest < Team::MAX_COUNT ? (Uint32{1} << guest) & ~host.me : 0;
    // Only an enemy is invited, but an invitation can be taken back from one who no longer is.
    const Uint32 viewers =
        shown ? host.sharedVisionFood | (mask & host.enemies) : host.sharedVisionFood & ~mask;
    return boost::make_shared<SetAllianceOrder>(host.teamNumber, host.allies, host.enemies,
                                                host.sharedVisionExchange, viewers,
                                                host.sharedVisionOther);
}

// The engine keeps a player who has quit on the team, as its idle AI.
bool givesOrders(const Player &player) {
    if (player.ai)
        return player.ai->implementitionID != AI::NONE;
    return player.type != BasePlayer::P_NONE && player.type != BasePlayer::P_LOST_FINAL;
}

bool hasPartner(const Player &player) {
    const Game &game = *player.team->game;
    const auto isPartner = [&](const Player *other) {
        return other && other != &player && other->team == player.team && givesOrders(*other);
    };
    return std::any_of(game.players, game.players + game.gameHeader.getNumberOfPlayers(),
                       isPartner);
}

template <typename Item>
MargraveStatus show(MargraveStatus (*observe)(MargraveBot *, const Item *, size_t, size_t),
                    MargraveBot *bot, const std::vector<Item> &items) {
    return observe(bot, items.data(), items.size(), sizeof(Item));
}

} // namespace

MargraveAI::MargraveAI(Player *player, std::string profile)
    : player_(player), profile_(std::move(profile)), noOrder_(boost::make_shared<NullOrder>()) {}

bool MargraveAI::start() {
    if (bot_ || !failure_.empty())
        return failure_.empty();
    const Team &team = *player_->team;
    MargraveBotSetup setup{};
    setup.seed = uint64_t{team.game->gameHeader.getRandomSeed()} << 8 | byte(player_->number);
    setup.grid.width = static_cast<uint32_t>(team.map->getW());
    setup.grid.height = static_cast<uint32_t>(team.map->getH());
    setup.grid.topology = MARGRAVE_TOPOLOGY_SQUARE8;
    setup.grid.wrap = MARGRAVE_WRAP_BOTH;
    setup.start = {team.startPosX, team.startPosY};
    setup.team = byte(team.teamNumber);

    const char *profile = profile_.c_str();
    MargraveCatalogue *catalogue = nullptr;
    MargraveBot *bot = nullptr;
    const bool made = (!profile_.empty() || ok(margrave_built_in_profile("margrave", &profile))) &&
                      ok(margrave_glob2_catalogue(&catalogue)) &&
                      ok(margrave_bot_new(profile, catalogue, &setup, sizeof setup, &bot));
    margrave_catalogue_free(catalogue);
    bot_.reset(bot);
    return made;
}

boost::shared_ptr<Order> MargraveAI::getOrder() {
    MargraveNeeds needs{};
    MargraveOrder order{};
    const Uint32 tick = player_->team->game->stepCounter;
    if (start() && ok(margrave_bot_share_team(bot_.get(), hasPartner(*player_))) &&
        ok(margrave_bot_begin_tick(bot_.get(), tick, &needs, sizeof needs)) &&
        (needs.row_count == 0 || showRows(needs.first_row, needs.row_count)) &&
        (!needs.pieces || (showOwnPieces() && showForeignPieces())) &&
        ok(margrave_bot_next_order(bot_.get(), &order, sizeof order)) &&
        order.action != MARGRAVE_ACTION_NONE)
        return admit(order);
    return noOrder_;
}

boost::shared_ptr<Order> MargraveAI::admit(const MargraveOrder &order) {
    if (order.action == MARGRAVE_ACTION_SHOW_FOOD || order.action == MARGRAVE_ACTION_HIDE_FOOD)
        return showInns(*player_->team, order.id, order.action == MARGRAVE_ACTION_SHOW_FOOD);
    const Building *inSlot = player_->team->myBuildings[order.id % Building::MAX_COUNT];
    MargraveBuilding target{};
    if (stands(inSlot))
        describe(*inSlot, target);
    const uint8_t *message = nullptr;
    size_t length = 0;
    const MargraveStatus verdict = margrave_glob2_encode_order(
        bot_.get(), stands(inSlot) ? &target : nullptr, sizeof target, &message, &length);
    if (verdict == MARGRAVE_STATUS_REFUSED)
        ++refusals_[margrave_last_error()];
    else if (ok(verdict))
        return Order::getOrder(message, static_cast<int>(length), MARGRAVE_GLOB2_VERSION);
    return noOrder_;
}

bool MargraveAI::showRows(uint32_t firstRow, uint32_t rowCount) {
    const Map &map = *player_->team->map;
    const Uint32 viewer = player_->team->me;
    unsigned index = firstRow << map.getShiftW();
    tiles_.resize(size_t{rowCount} << map.getShiftW());
    std::generate(tiles_.begin(), tiles_.end(), [&] { return describe(map, index++, viewer); });
    return ok(margrave_bot_observe_rows(bot_.get(), firstRow, tiles_.data(), tiles_.size(),
                                        sizeof(MargraveTile)));
}

bool MargraveAI::showOwnPieces() {
    const Team &team = *player_->team;
    buildings_.clear();
    forEach(team.myBuildings, [&](const Building &building) {
        if (stands(&building))
            describe(building, buildings_.emplace_back());
    });
    units_.clear();
    forEach(team.myUnits, [&](const Unit &unit) { describe(unit, units_.emplace_back()); });
    return ok(show(margrave_bot_observe_buildings, bot_.get(), buildings_)) &&
           ok(show(margrave_bot_observe_units, bot_.get(), units_)) &&
           ok(margrave_bot_observe_site_ban(
               bot_.get(), static_cast<uint32_t>(team.noMoreBuildingSitesCountdown)));
}

bool MargraveAI::showForeignPieces() {
    const Team &team = *player_->team;
    foreignBuildings_.clear();
    foreignUnits_.clear();
    enemies_.clear();
    allies_.clear();
    for (int number = 0; number < team.game->teamsCount(); ++number) {
        const Team &other = *team.game->teams[number];
        // A team without players has been removed from the map.
        if (&other == &team || other.playersMask == 0)
            continue;
        if (other.isAlive && (team.enemies & other.me))
            enemies_.push_back(byte(number));
        else if (other.isAlive && (team.allies & other.me))
            allies_.push_back(byte(number));
        addKnownBuildings(team, other, foreignBuildings_);
        addUnitsInSight(team, other, foreignUnits_);
    }
    return ok(margrave_bot_observe_enemies(bot_.get(), enemies_.data(), enemies_.size())) &&
           ok(margrave_bot_observe_allies(bot_.get(), allies_.data(), allies_.size())) &&
           ok(margrave_bot_observe_deserters(bot_.get(),
                                             static_cast<uint32_t>(team.unitConversionLost))) &&
           ok(show(margrave_bot_observe_foreign_buildings, bot_.get(), foreignBuildings_)) &&
           ok(show(margrave_bot_observe_foreign_units, bot_.get(), foreignUnits_));
}

// The engine stores no length for a player's state, so this does. A failed bot has none.
void MargraveAI::save(GAGCore::OutputStream *stream) {
    const uint8_t *state = nullptr;
    size_t length = 0;
    const bool saved = start() && ok(margrave_bot_save(bot_.get(), &state, &length));
    stream->writeUint32(static_cast<Uint32>(length), "length");
    if (saved)
        stream->write(state, length, "state");
}

bool MargraveAI::load(GAGCore::InputStream *stream, Player *player, Sint32 /*versionMinor*/) {
    player_ = player;
    failure_.clear();
    const Uint32 length = stream->readUint32("length");
    if (length == 0 || length > MAX_STATE_BYTES) {
        fail("the save holds no usable state of the bot");
        return false;
    }
    std::vector<uint8_t> state(length);
    stream->read(state.data(), length, "state");
    MargraveBot *bot = nullptr;
    const bool restored = ok(margrave_bot_restore(state.data(), length, &bot));
    bot_.reset(bot);
    return restored;
}

bool MargraveAI::give(uint16_t building) {
    return start() && ok(margrave_bot_give(bot_.get(), building));
}

std::string MargraveAI::status() {
    const char *text = nullptr;
    return start() && ok(margrave_bot_status(bot_.get(), &text)) ? text : failure_;
}

bool MargraveAI::ok(MargraveStatus status) {
    if (status != MARGRAVE_STATUS_OK)
        fail(margrave_last_error());
    return status == MARGRAVE_STATUS_OK;
}

void MargraveAI::fail(const std::string &cause) {
    failure_ = cause;
    std::cerr << "Margrave stops playing for team " << player_->teamNumber << ": " << cause << '\n';
}
