#include "Report.h"

#include "MargraveAI.h"
#include "Match.h"

#include "Building.h"
#include "IntBuildingType.h"
#include "Player.h"
#include "Team.h"
#include "Unit.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace {

using Json = nlohmann::ordered_json;

const char *const KINDS[IntBuildingType::NB_BUILDING] = {
    "swarm",         "inn",    "hospital", "racetrack",        "pool",
    "barracks",      "school", "tower",    "exploration_flag", "war_flag",
    "clearing_flag", "wall",   "market"};

double ratio(double sum, double count) {
    return count == 0 ? 0 : std::round(100 * sum / count) / 100;
}

void addUnits(Json &census, const Team &team) {
    int count[NB_UNIT_TYPE] = {}, idle[NB_UNIT_TYPE] = {};
    int hungry = 0, unfed = 0, hurt = 0, walk = 0, swim = 0, work = 0, fight = 0;
    for (int slot = 0; slot < Unit::MAX_COUNT; ++slot) {
        const Unit *unit = team.myUnits[slot];
        if (!unit)
            continue;
        const bool jobless = unit->activity == Unit::ACT_RANDOM;
        ++count[unit->typeNum];
        idle[unit->typeNum] += jobless && unit->medical == Unit::MED_FREE;
        hungry += unit->medical == Unit::MED_HUNGRY;
        unfed += jobless && unit->medical == Unit::MED_HUNGRY;
        hurt += unit->medical == Unit::MED_DAMAGED;
        if (unit->typeNum != EXPLORER) {
            walk += unit->level[WALK];
            swim += unit->level[SWIM];
        }
        if (unit->typeNum == WORKER)
            work += unit->level[HARVEST];
        if (unit->typeNum == WARRIOR)
            fight += std::min(unit->level[ATTACK_SPEED], unit->level[ATTACK_STRENGTH]);
    }
    const int onGround = count[WORKER] + count[WARRIOR];
    census.update({{"workers", count[WORKER]},
                   {"warriors", count[WARRIOR]},
                   {"explorers", count[EXPLORER]},
                   {"idle_workers", idle[WORKER]},
                   {"idle_warriors", idle[WARRIOR]},
                   {"hungry", hungry},
                   {"unfed", unfed},
                   {"hurt", hurt},
                   {"levels",
                    {{"walk", ratio(walk, onGround)},
                     {"swim", ratio(swim, onGround)},
                     {"work", ratio(work, count[WORKER])},
                     {"fight", ratio(fight, count[WARRIOR])}}}});
}

void addBuildings(Json &census, const Team &team) {
    std::map<std::string, std::array<int, 3>> finished, sites;
    Json flags = Json::array();
    int buildings = 0, innFood = 0, swarmFood = 0;
    for (int slot = 0; slot < Building::MAX_COUNT; ++slot) {
        const Building *building = team.myBuildings[slot];
        if (!building)
            continue;
        const BuildingType &type = *building->type;
        const char *kind = KINDS[type.shortTypeNum];
        if (type.isVirtual) {
            flags.push_back({{"kind", kind},
                             {"pos", {building->posX, building->posY}},
                             {"staff", building->unitsWorking.size()},
                             {"wanted", building->maxUnitWorking}});
            continue;
        }
        ++(type.isBuildingSite ? sites : finished)[kind].at(static_cast<size_t>(type.level));
        buildings += !type.isBuildingSite;
        innFood += type.canFeedUnit ? building->ressources[CORN] : 0;
        swarmFood += type.unitProductionTime ? building->ressources[CORN] : 0;
    }
    census.update({{"buildings", buildings},
                   {"finished", finished},
                   {"sites", sites},
                   {"inn_food", innFood},
                   {"swarm_food", swarmFood},
                   {"flags", flags}});
}

Json census(const Match &match, const Seat &seat) {
    const Team &team = *seat.player->team;
    Json result = {{"team", team.teamNumber}, {"ai", seat.player->name}, {"alive", team.isAlive}};
    addUnits(result, team);
    result["deaths"] = match.deaths(team.teamNumber);
    result["converted"] = {{"lost", team.unitConversionLost},
                           {"gained", team.unitConversionGained}};
    result["prestige"] = team.prestige;
    addBuildings(result, team);
    return result;
}

Json orders(const Seat &seat) {
    unsigned withoutEffect = 0, mostRepeated = 0, refused = 0;
    for (const auto &order : seat.withoutEffect) {
        withoutEffect += order.second;
        mostRepeated = std::max(mostRepeated, order.second);
    }
    Json refusals = Json::object();
    if (seat.bot)
        for (const auto &[reason, count] : seat.bot->refusals()) {
            refusals[reason] = count;
            refused += count;
        }
    return {{"given", seat.orders},
            {"without_effect", withoutEffect},
            {"most_repeated", mostRepeated},
            {"refused", refused},
            {"refusals", refusals}};
}

Json cost(const Seat &seat) {
    const auto micros = [](uint64_t ns, double count = 1) {
        return ratio(static_cast<double>(ns) / 1000, count);
    };
    return {{"mean_us", micros(seat.totalNs, seat.calls)},
            {"worst_us", micros(seat.worstNs)},
            {"worst_tick", seat.worstTick},
            {"setup_us", micros(seat.setupNs)}};
}

// Players' names come from files and need not be UTF-8.
std::string line(const Json &json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

std::string traceLine(Match &match) {
    Json teams = Json::array();
    for (const Seat &seat : match.seats())
        teams.push_back(census(match, seat));
    return line({{"tick", match.game().stepCounter}, {"teams", teams}});
}

std::string resultLine(Match &match, double ticksPerSecond) {
    Json winner;
    Json teams = Json::array();
    for (const Seat &seat : match.seats()) {
        if (seat.player->team->hasWon && winner.is_null())
            winner = seat.player->teamNumber;
        teams.push_back(census(match, seat));
        teams.back().update({{"orders", orders(seat)}, {"cost", cost(seat)}});
    }
    Game &game = match.game();
    return line({{"winner", winner},
                 {"by_prestige", game.totalPrestigeReached},
                 {"ticks", game.stepCounter},
                 {"checksum", game.checkSum()},
                 {"ticks_per_second", std::lround(ticksPerSecond)},
                 {"teams", teams}});
}
