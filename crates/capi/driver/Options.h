// The driver's command line.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

struct Options {
    std::string file;
    std::vector<std::string> ais;
    std::vector<int> teams; // one for each of `ais`
    std::optional<uint32_t> seed;
    uint32_t ticks = 90000;
    uint32_t sideSize = 1;
    bool standardUnits = false;
    uint32_t traceEvery = 0;
    std::set<uint32_t> statusAt;
    std::set<uint32_t> pictureAt;
    std::string orderLog;
    std::string costLog;
    std::string save;
    bool help = false;
};

// Stands for the last tick in a list of ticks.
constexpr uint32_t AT_END = UINT32_MAX;

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

extern const char *const USAGE;

Options parseOptions(int argc, char **argv);
