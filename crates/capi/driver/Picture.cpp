#include "Report.h"

#include "Building.h"
#include "BuildingType.h"
#include "Game.h"
#include "Team.h"
#include "Unit.h"

#include <cctype>
#include <iomanip>
#include <sstream>

namespace {

const char *const LEGEND =
    "ground: . grass  : sand  ~ water  T wood  \" wheat  ; papyrus  ^ stone  % algae  * fruit\n"
    "then:   - forbidden  + guard area  / clearing area (of any team)\n"
    "pieces, then their team: w worker  x warrior  e explorer  ? ! & exploration, war, clearing "
    "flag\n"
    "  S swarm  I inn  H hospital  R racetrack  P pool  B barracks  C school  D tower  L wall\n"
    "  M market; lower case for a site\n";

std::string piece(int letter, const Team &team) {
    return {static_cast<char>(letter), "0123456789abcdefghijklmnopqrstuv"[team.teamNumber]};
}

std::string piece(const Building &building) {
    const char letter = "SIHRPBCD?!&LM"[building.type->shortTypeNum];
    return piece(building.type->isBuildingSite ? std::tolower(letter) : letter, *building.owner);
}

std::string tile(Game &game, int x, int y) {
    const Case &cell = game.map.getCase(x, y);
    for (int team = 0; team < game.teamsCount(); ++team)
        for (const Building *flag : game.teams[team]->virtualBuildings)
            if (flag->posX == x && flag->posY == y)
                return piece(*flag);
    if (cell.building != NOGBID) {
        const Team &owner = *game.teams[Building::GIDtoTeam(cell.building)];
        return piece(*owner.myBuildings[Building::GIDtoID(cell.building)]);
    }
    for (const Uint16 id : {cell.groundUnit, cell.airUnit})
        if (const Unit *unit = id == NOGUID ? nullptr : game.getUnit(id))
            return piece("wex"[unit->typeNum], *unit -> owner);
    const char ground = cell.ressource.type < MAX_RESSOURCES ? "T\";^%***"[cell.ressource.type]
                        : game.map.isGrass(x, y)             ? '.'
                        : game.map.isWater(x, y)             ? '~'
                                                             : ':';
    return {ground, cell.forbidden ? '-' : cell.guardArea ? '+' : cell.clearArea ? '/' : ' '};
}

} // namespace

std::string picture(Game &game) {
    std::ostringstream text;
    text << "tick " << game.stepCounter << '\n' << LEGEND << "    " << std::left;
    for (int x = 0; x < game.map.getW(); x += 4)
        text << std::setw(8) << x;
    for (int y = 0; y < game.map.getH(); ++y) {
        text << '\n' << std::setw(4) << y;
        for (int x = 0; x < game.map.getW(); ++x)
            text << tile(game, x, y);
    }
    return text.str() + '\n';
}
