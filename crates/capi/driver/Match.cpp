#include "Match.h"

#include "MargraveAI.h"

#include "BinaryStream.h"
#include "Building.h"
#include "Order.h"
#include "Player.h"
#include "Race.h"
#include "StreamBackend.h"
#include "Team.h"
#include "Unit.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iterator>

namespace {

const std::map<std::string, AI::ImplementitionID> SHIPPED = {
    {"None", AI::NONE},       {"Numbi", AI::NUMBI},     {"Castor", AI::CASTOR},
    {"Warrush", AI::WARRUSH}, {"Nicowar", AI::NICOWAR}, {"ReachToInfinity", AI::REACHTOINFINITY},
};

std::runtime_error fileError(const std::string &path) {
    return std::runtime_error(path + ": " + std::strerror(errno));
}

FILE *openFile(const std::string &path, const char *mode) {
    FILE *file = std::fopen(path.c_str(), mode);
    if (!file)
        throw fileError(path);
    return file;
}

// The engine's own reader ignores short reads, and can then loop for ever.
class WholeReads final : public GAGCore::FileStreamBackend {
public:
    explicit WholeReads(FILE *file) : FileStreamBackend(file), file_(file) {}

    void read(void *data, size_t size) override {
        if (std::fread(data, 1, size, file_) != size)
            throw std::runtime_error(std::feof(file_) ? "it is cut short" : std::strerror(errno));
    }

private:
    FILE *file_;
};

std::string profileText(const std::string &name) {
    if (name.find_first_of("./") != std::string::npos) {
        std::ifstream file(name, std::ios::binary);
        std::string text;
        std::getline(file, text, '\0');
        if (!file.is_open() || file.bad())
            throw fileError(name);
        if (!file.eof())
            throw std::runtime_error(name + ": holds a zero byte; save it as UTF-8");
        // The newline keeps an empty file from meaning "the default profile".
        return text + '\n';
    }
    const char *toml = nullptr;
    if (margrave_built_in_profile(name.c_str(), &toml) != MARGRAVE_STATUS_OK)
        throw UsageError(std::string(margrave_last_error()) + "; shipped AIs start with a capital");
    return toml;
}

// Loading a map replaces the game's unit table with the map's, and its units keep their own values.
void useStandardUnits(Game &game) {
    Race::loadDefault();
    for (int team = 0; team < game.teamsCount(); ++team)
        for (int slot = 0; slot < Unit::MAX_COUNT; ++slot)
            if (Unit *unit = game.teams[team]->myUnits[slot]) {
                const int oldFullHp = std::max(unit->performance[HP], 1);
                for (int ability = 0; ability < NB_ABILITY; ++ability)
                    unit->performance[ability] =
                        Race::unitTypes[unit->typeNum][unit->level[ability]].performance[ability];
                unit->hp = unit->hp * unit->performance[HP] / oldFullHp;
                unit->trigHP = unit->trigHP * unit->performance[HP] / oldFullHp;
                unit->hungryness = Race::hungryness;
            }
}

// A digest of all that `order` could change, since the engine reports no outcome.
size_t commandedState(const Team &team, Order &order) {
    size_t digest = team.game->buildProjects.size();
    const auto mix = [&](auto... values) { (boost::hash_combine(digest, values), ...); };
    mix(team.allies, team.enemies, team.sharedVisionFood, team.sharedVisionExchange);
    for (int slot = 0; slot < Building::MAX_COUNT; ++slot)
        if (const Building *b = team.myBuildings[slot]) {
            mix(slot, b->typeNum, b->buildingState, b->posX, b->posY, b->maxUnitWorking);
            mix(b->priority, b->unitStayRange, b->minLevelToFlag, b->ratio[WORKER]);
            mix(b->ratio[EXPLORER], b->ratio[WARRIOR]);
            boost::hash_combine(digest, b->clearingRessources);
        }
    if (dynamic_cast<OrderAlterateArea *>(&order))
        for (const Case &cell : team.map->cases)
            mix(cell.forbidden, cell.guardArea, cell.clearArea);
    return digest;
}

boost::shared_ptr<Order> ask(Seat &seat) {
    const uint64_t before = threadNs();
    boost::shared_ptr<Order> order = seat.player->ai->getOrder(false);
    seat.latestNs = threadNs() - before;
    if (seat.bot && !seat.bot->failure().empty())
        throw std::runtime_error(seat.player->name + ": " + seat.bot->failure());
    if (!seat.player->team->isAlive)
        return order;
    seat.totalNs += seat.latestNs;
    if (seat.calls++ == 0) {
        seat.setupNs += seat.latestNs;
    } else if (seat.latestNs > seat.worstNs) {
        seat.worstNs = seat.latestNs;
        seat.worstTick = seat.player->game->stepCounter;
    }
    return order;
}

} // namespace

uint64_t threadNs() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<uint64_t>(now.tv_sec) * 1'000'000'000 + static_cast<uint64_t>(now.tv_nsec);
}

Match::Match(const Options &options) {
    load(options.file);
    if (game().mapHeader.getIsSavedGame())
        resume(options);
    else
        seatPlayers(options);
    game().clearingUncontrolledTeams();
    gui_.adjustLocalTeam();
    game().setAlliances();
    if (options.standardUnits)
        useStandardUnits(game());

    for (int number = 0; number < game().gameHeader.getNumberOfPlayers(); ++number) {
        Player *player = game().players[number];
        if (!player->ai)
            continue;
        Seat &seat = seats_.emplace_back();
        seat.player = player;
        seat.bot = dynamic_cast<MargraveAI *>(player->ai->aiImplementation);
        const uint64_t before = threadNs();
        if (seat.bot && !seat.bot->start())
            throw std::runtime_error(player->name + ": " + seat.bot->failure());
        seat.totalNs = seat.setupNs = threadNs() - before;
    }
    for (int team = 0; team < game().teamsCount(); ++team)
        losses_.push_back(
            {std::vector<bool>(Unit::MAX_COUNT), game().teams[team]->unitConversionLost});
    countDeaths();
}

void Match::load(const std::string &path) {
    GAGCore::BinaryInputStream stream(new WholeReads(openFile(path, "rb")));
    try {
        if (gui_.load(&stream))
            return;
    } catch (const std::exception &error) {
        throw std::runtime_error(path + ": the engine cannot load it: " + error.what());
    }
    throw std::runtime_error(path + ": the engine cannot load it");
}

void Match::seatPlayers(const Options &options) {
    if (options.ais.empty() || options.teams.back() >= game().teamsCount())
        throw UsageError("--ai takes players for 1 to " + std::to_string(game().teamsCount()) +
                         " teams of " + options.file);
    if (options.ais.size() > Team::MAX_COUNT)
        throw UsageError("--ai takes at most " + std::to_string(Team::MAX_COUNT) + " players");
    const int count = static_cast<int>(options.ais.size());
    GameHeader header;
    header.setRandomSeed(options.seed.value_or(1));
    header.setNumberOfPlayers(count);
    for (int number = 0; number < count; ++number) {
        const std::string &name = options.ais[static_cast<size_t>(number)];
        const int team = options.teams[static_cast<size_t>(number)];
        const AI::ImplementitionID id = SHIPPED.count(name) ? SHIPPED.at(name) : AI::NONE;
        header.getBasePlayer(number) =
            BasePlayer(number, name, team, BasePlayer::playerTypeFromImplementitionID(id));
    }
    for (uint32_t team = 0; team < Team::MAX_COUNT; ++team)
        header.setAllyTeamNumber(static_cast<int>(team),
                                 static_cast<Uint8>(team / options.sideSize + 1));
    gui_.localPlayer = 0;
    gui_.localTeamNo = options.teams.front();
    game().setGameHeader(header);

    // The engine's constructor has no way to take a profile, so a bot replaces its idle player.
    for (int number = 0; number < count; ++number) {
        Player *player = game().players[number];
        if (SHIPPED.count(player->name))
            continue;
        auto *bot = new MargraveAI(player, profileText(player->name));
        delete std::exchange(player->ai->aiImplementation, bot);
        player->ai->implementitionID = MargraveAI::ID;
    }
}

void Match::resume(const Options &options) {
    if (!options.ais.empty())
        throw UsageError(options.file + " is a save and keeps its players; leave out --ai");
    GameHeader header = game().gameHeader;
    header.setRandomSeed(options.seed.value_or(header.getRandomSeed()));
    game().setGameHeader(header, true);
}

bool Match::isOver() const {
    return gui_.game.isGameEnded || gui_.game.totalPrestigeReached;
}

void Match::step(std::ostream *orderLog) {
    std::vector<boost::shared_ptr<Order>> orders;
    std::transform(seats_.begin(), seats_.end(), std::back_inserter(orders), ask);
    for (size_t seat = 0; seat < seats_.size(); ++seat)
        if (orders[seat]->getOrderType() != ORDER_NULL)
            apply(seats_[seat], orders[seat], orderLog);
    game().syncStep(gui_.localTeamNo);
    countDeaths();
}

void Match::apply(Seat &seat, const boost::shared_ptr<Order> &order, std::ostream *log) {
    const size_t before = commandedState(*seat.player->team, *order);
    order->sender = seat.player->number;
    game().executeOrder(order, gui_.localPlayer);
    const bool effective = commandedState(*seat.player->team, *order) != before;

    std::vector<uint8_t> message{order->getOrderType()};
    std::copy_n(order->getData(), order->getDataLength(), std::back_inserter(message));
    ++seat.orders;
    if (!effective)
        ++seat.withoutEffect[message];
    if (log) {
        *log << game().stepCounter << " team " << seat.player->teamNumber
             << (effective ? " done" : " without-effect");
        for (const int byte : message)
            *log << ' ' << byte;
        *log << '\n';
    }
}

// A unit that dies in the tick in which another takes its slot is missed.
void Match::countDeaths() {
    for (size_t team = 0; team < losses_.size(); ++team) {
        if (game().teams[team]->playersMask == 0)
            continue;
        Losses &losses = losses_[team];
        for (size_t slot = 0; slot < losses.occupied.size(); ++slot) {
            const bool occupied = game().teams[team]->myUnits[slot] != nullptr;
            if (occupied != losses.occupied[slot]) {
                losses.vanished += !occupied;
                losses.occupied[slot] = occupied;
            }
        }
    }
}

uint32_t Match::deaths(int team) const {
    const Losses &losses = losses_[static_cast<size_t>(team)];
    const int converted = gui_.game.teams[team]->unitConversionLost - losses.converted;
    return static_cast<uint32_t>(std::max(losses.vanished - converted, 0));
}

void Match::save(const std::string &path) {
    FILE *file = openFile(path, "wb");
    GAGCore::BinaryOutputStream stream(new GAGCore::FileStreamBackend(file));
    gui_.save(&stream, game().mapHeader.getMapName());
    if (std::fflush(file) != 0 || std::ferror(file))
        throw fileError(path);
}
