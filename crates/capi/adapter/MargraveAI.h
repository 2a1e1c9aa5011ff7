// Margrave's bot as a computer player of Globulation 2 (commit ed249573).
#pragma once

#include "margrave.h"

#include "AI.h"
#include "AIImplementation.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

class Team;

// The number of this player in the game and its saves. Later versions of the game use 9 themselves.
#ifndef MARGRAVE_AI_ID
#define MARGRAVE_AI_ID 9
#endif

// Shows the bot what a human player of its team could see, and passes on the orders that the guard
// admits. It draws none of the engine's random numbers, and throws nothing of its own: after a
// failure it gives no more orders.
class MargraveAI final : public AIImplementation {
public:
    // What saves call this player.
    static constexpr auto ID = static_cast<AI::ImplementitionID>(MARGRAVE_AI_ID);

    // `profile` is TOML. Without it the default profile plays, unless `load` brings another.
    explicit MargraveAI(Player *player, std::string profile = {});

    boost::shared_ptr<Order> getOrder() override;
    void save(GAGCore::OutputStream *stream) override;
    bool load(GAGCore::InputStream *stream, Player *player, Sint32 versionMinor) override;

    // Makes the bot unless it exists, and says whether it can play. The engine makes its players
    // before the game has a seed, so the constructor cannot.
    bool start();
    // Hands over a building by its gid. While another player shares its team, the bot touches only
    // what it ordered or was given. In a network game every machine must call this in the same
    // tick.
    bool give(uint16_t building);
    // The bot's report on what it is doing.
    std::string status();
    // Why it has stopped playing; empty while it plays.
    const std::string &failure() const { return failure_; }
    // How many orders the guard has refused, by reason.
    const std::map<std::string, unsigned> &refusals() const { return refusals_; }

private:
    bool ok(MargraveStatus status);
    void fail(const std::string &cause);
    bool showRows(uint32_t firstRow, uint32_t rowCount);
    bool showOwnPieces();
    bool showForeignPieces();
    boost::shared_ptr<Order> admit(const MargraveOrder &order);

    Player *player_;
    std::string profile_;
    // The answer of most ticks, made once.
    boost::shared_ptr<Order> noOrder_;
    std::unique_ptr<MargraveBot, void (*)(MargraveBot *)> bot_{nullptr, margrave_bot_free};
    std::string failure_;
    std::map<std::string, unsigned> refusals_;

    // Kept between ticks for their capacity.
    std::vector<MargraveTile> tiles_;
    std::vector<MargraveBuilding> buildings_;
    std::vector<MargraveUnit> units_;
    std::vector<MargraveForeignBuilding> foreignBuildings_;
    std::vector<MargraveForeignUnit> foreignUnits_;
    std::vector<uint8_t> enemies_;
    std::vector<uint8_t> allies_;
};
