#include "Options.h"

#include <getopt.h>

#include <charconv>
#include <filesystem>
#include <sstream>

const char *const USAGE =
    R"(Plays one game of Globulation 2 without a display, and prints one line of JSON.

Usage: driver MAP --ai A,B,... [OPTIONS]
       driver SAVE [OPTIONS]

  --ai A,B,...      the players of teams 0, 1, ...; further teams are removed. Each is a shipped AI
                    (None, Numbi, Castor, Warrush, ReachToInfinity, Nicowar), a built-in profile
                    (margrave, nicowar, rush, idle) or a TOML profile (a path with a dot or slash).
                    Players joined by + share a team, and - removes one
  --side-size N     so many teams in a row are allies (1)
  --seed N          the seed of the game (1, or the save's own)
  --ticks N         the tick at which to stop (90000)
  --standard-units  use the game's own unit table, not the map's copy
  --save FILE       save the game when it stops
  --trace N         print each team's census as a line of JSON every N ticks
  --status T,...    print each bot's report on standard error at these ticks; "end" is the last
  --picture T,...   draw the whole map on standard error at these ticks; "end" is the last
  --orders FILE     write every order, and whether it had an effect
  --costs FILE      write each player's thread CPU time in nanoseconds, a line per tick
)";

namespace {

std::vector<std::string> split(const std::string &list, char separator = ',') {
    std::vector<std::string> items;
    std::istringstream stream(list);
    for (std::string item; std::getline(stream, item, separator);)
        items.push_back(item);
    return items;
}

void seatPlayers(const std::string &list, Options &options) {
    options.ais.clear();
    options.teams.clear();
    int team = 0;
    for (const std::string &partners : split(list)) {
        // A file may have the sign in its name.
        const bool isFile = std::filesystem::exists(partners);
        for (const std::string &name : split(partners, isFile ? ',' : '+')) {
            if (name == "-")
                continue;
            options.ais.push_back(name);
            options.teams.push_back(team);
        }
        ++team;
    }
}

uint32_t number(const std::string &text) {
    uint32_t value = 0;
    const char *end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end)
        throw UsageError("`" + text + "` is not a whole number from 0 to 4294967295");
    return value;
}

std::set<uint32_t> ticks(const std::string &list) {
    std::set<uint32_t> chosen;
    for (const std::string &item : split(list))
        chosen.insert(item == "end" ? AT_END : number(item));
    return chosen;
}

} // namespace

Options parseOptions(int argc, char **argv) {
    enum Key {
        Ai,
        Sides,
        Seed,
        Ticks,
        Standard,
        Save,
        Trace,
        Status,
        Picture,
        Orders,
        Costs,
        Help
    };
    const option known[] = {
        {"ai", required_argument, nullptr, Ai},
        {"side-size", required_argument, nullptr, Sides},
        {"seed", required_argument, nullptr, Seed},
        {"ticks", required_argument, nullptr, Ticks},
        {"standard-units", no_argument, nullptr, Standard},
        {"save", required_argument, nullptr, Save},
        {"trace", required_argument, nullptr, Trace},
        {"status", required_argument, nullptr, Status},
        {"picture", required_argument, nullptr, Picture},
        {"orders", required_argument, nullptr, Orders},
        {"costs", required_argument, nullptr, Costs},
        {"help", no_argument, nullptr, Help},
        {},
    };
    Options options;
    opterr = 0;
    for (int key = 0; (key = getopt_long(argc, argv, "", known, nullptr)) != -1;) {
        // clang-format off
        switch (key) {
        case Ai: seatPlayers(optarg, options); break;
        case Sides: options.sideSize = number(optarg); break;
        case Seed: options.seed = number(optarg); break;
        case Ticks: options.ticks = number(optarg); break;
        case Standard: options.standardUnits = true; break;
        case Save: options.save = optarg; break;
        case Trace: options.traceEvery = number(optarg); break;
        case Status: options.statusAt = ticks(optarg); break;
        case Picture: options.pictureAt = ticks(optarg); break;
        case Orders: options.orderLog = optarg; break;
        case Costs: options.costLog = optarg; break;
        case Help: options.help = true; return options;
        default: throw UsageError(std::string(argv[optind - 1]) + " is unknown or lacks its value");
        }
        // clang-format on
    }
    if (options.sideSize == 0)
        throw UsageError("a side has at least one team");
    if (optind != argc - 1)
        throw UsageError("name one map or save");
    options.file = argv[optind];
    return options;
}
