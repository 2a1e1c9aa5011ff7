// One game in the engine: setting it up, stepping it, and keeping score of its players.
#pragma once

#include "Options.h"

#include "GameGUI.h"

#include <cstdint>
#include <map>
#include <ostream>
#include <string>
#include <vector>

class MargraveAI;

// A computer player, and what it has cost and done in this run.
struct Seat {
    Player *player = nullptr;
    MargraveAI *bot = nullptr; // null for a shipped AI

    uint64_t setupNs = 0; // making the bot, and any player's first call
    uint64_t latestNs = 0;
    uint64_t totalNs = 0;
    uint64_t worstNs = 0;
    uint32_t worstTick = 0;
    uint32_t calls = 0;

    uint32_t orders = 0;
    // How often each order, by its bytes, changed nothing.
    std::map<std::vector<uint8_t>, uint32_t> withoutEffect;
};

class Match {
public:
    explicit Match(const Options &options);

    Game &game() { return gui_.game; }
    const std::vector<Seat> &seats() const { return seats_; }
    // Units of `team` that have died in this run.
    uint32_t deaths(int team) const;
    bool isOver() const;

    // Asks every player, applies their orders, and moves the world on by a tick.
    void step(std::ostream *orderLog);
    void save(const std::string &path);

private:
    void load(const std::string &path);
    void seatPlayers(const Options &options);
    void resume(const Options &options);
    void apply(Seat &seat, const boost::shared_ptr<Order> &order, std::ostream *log);
    void countDeaths();

    GameGUI gui_;
    std::vector<Seat> seats_;
    struct Losses {
        std::vector<bool> occupied;
        int converted = 0;
        int vanished = 0;
    };
    std::vector<Losses> losses_;
};

uint64_t threadNs();
