// A headless match driver for Globulation 2 (commit ed249573), in place of the game's own `main`.
#include "MargraveAI.h"
#include "Match.h"
#include "Options.h"
#include "Report.h"

#include "GlobalContainer.h"
#include "Player.h"

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>

GlobalContainer *globalContainer = nullptr;

namespace {

// The engine logs to standard output, so that is discarded and results go to a copy of it.
FILE *claimStandardOutput() {
    FILE *results = fdopen(dup(STDOUT_FILENO), "w");
    if (!results || !std::freopen("/dev/null", "w", stdout))
        throw std::runtime_error("cannot redirect standard output");
    return results;
}

void print(const std::string &line, FILE *results) {
    if (std::fputs(line.c_str(), results) < 0 || std::fflush(results) != 0)
        throw std::runtime_error("cannot write to standard output");
}

void protectInputs(const Options &options) {
    std::vector<std::string> inputs = options.ais;
    inputs.push_back(options.file);
    std::error_code missing;
    for (const std::string &output : {options.save, options.orderLog, options.costLog})
        for (const std::string &input : inputs)
            if (std::filesystem::equivalent(input, output, missing))
                throw UsageError(output + " is an input and would be overwritten");
}

std::ofstream openLog(const std::string &path) {
    std::ofstream log;
    if (!path.empty())
        log.open(path);
    if (!log)
        throw std::runtime_error(path + ": cannot be written");
    return log;
}

void showIfAsked(Match &match, const Options &options, uint32_t tick) {
    if (options.pictureAt.count(tick))
        std::cerr << picture(match.game());
    if (options.statusAt.count(tick))
        for (const Seat &seat : match.seats())
            if (seat.bot)
                std::cerr << "team " << seat.player->teamNumber << " at tick "
                          << match.game().stepCounter << '\n'
                          << seat.bot->status() << '\n';
}

void play(const Options &options) {
    protectInputs(options);
    FILE *results = claimStandardOutput();
    globalContainer = new GlobalContainer();
    globalContainer->runNoX = true;
    globalContainer->load();

    // Never freed: the engine's destructors do not expect a game that failed to load.
    Match &match = *new Match(options);
    std::ofstream orderLog = openLog(options.orderLog), costLog = openLog(options.costLog);
    const Uint32 &tick = match.game().stepCounter;
    const Uint32 firstTick = tick;
    const uint64_t started = threadNs();
    showIfAsked(match, options, tick);
    while (tick < options.ticks && !match.isOver()) {
        match.step(orderLog.is_open() ? &orderLog : nullptr);
        if (costLog.is_open())
            for (const Seat &seat : match.seats())
                costLog << seat.latestNs << (&seat == &match.seats().back() ? '\n' : '\t');
        if (options.traceEvery != 0 && tick % options.traceEvery == 0)
            print(traceLine(match), results);
        showIfAsked(match, options, tick);
    }
    const double seconds = static_cast<double>(threadNs() - started + 1) / 1e9;
    showIfAsked(match, options, AT_END);
    print(resultLine(match, (match.game().stepCounter - firstTick) / seconds), results);
    if (!options.save.empty())
        match.save(options.save);
}

} // namespace

int main(int argc, char **argv) {
    try {
        const Options options = parseOptions(argc, argv);
        if (options.help)
            std::cout << USAGE;
        else
            play(options);
        return 0;
    } catch (const UsageError &error) {
        std::cerr << "error: " << error.what() << " (see --help)\n";
        return 2;
    } catch (const std::exception &error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
