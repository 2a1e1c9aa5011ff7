// What the driver prints about a game.
#pragma once

#include <string>

class Game;
class Match;

// Each team's census at this tick, as a line of JSON.
std::string traceLine(Match &match);
// The outcome, each team's census, and its player's orders and cost, as a line of JSON.
std::string resultLine(Match &match, double ticksPerSecond);
// The whole map without fog, two characters to a tile.
std::string picture(Game &game);
