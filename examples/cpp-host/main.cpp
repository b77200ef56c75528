// A host in C++03: asks what a unit can cast, previews a spell, takes advice and casts.
// It saves its game before and after, so that the command line can be asked the same.

#include <cstdio>
#include <cstdlib>

#include "bridge.h"
#include "scenario.h"

namespace {

typedef std::vector<std::string> Texts;

struct Report {
    const Game& game;
    Texts spells;
};

const char* stateName(int state) {
    switch (state) {
    case SW_CASTABLE:
        return "castable";
    case SW_DISABLED:
        return "disabled";
    case SW_HIDDEN:
        return "hidden";
    default:
        return "unknown";
    }
}

} // namespace

extern "C" {

static void printCastable(void* context, int spell) {
    std::printf("castable %s\n", static_cast<Report*>(context)->spells[spell].c_str());
}

static void printOutcome(void* context, const SwOutcome* outcome) {
    const SwSubject& subject = outcome->subject;
    if (subject.kind == SW_UNIT) {
        const Unit& unit = static_cast<Report*>(context)->game.units[subject.id];
        std::printf("unit %d,%d damage %.6f dies %.6f\n", unit.x, unit.y, outcome->mean_damage,
                    outcome->death);
    } else if (subject.kind == SW_TILE) {
        std::printf("tile %d,%d changes %.6f\n", subject.x, subject.y, outcome->chance);
    }
}

static void printWar(void*, const SwChange* change, double chance) {
    if (change->kind == SW_CHANGE_WAR) {
        std::printf("war %d %.6f\n", change->to, chance);
    }
}

static void printAdvice(void* context, const SwAdvice* advice) {
    const std::string& spell = static_cast<Report*>(context)->spells[advice->spell];
    std::printf("advice %s from %d,%d worth %.3f\n", spell.c_str(), advice->x, advice->y,
                advice->value);
}

} // extern "C"

static void printSpells(const Rules& rules, const SwWorld& world, Report& report) {
    SwError* error;
    for (int spell = 0; spell < static_cast<int>(report.spells.size()); ++spell) {
        int state = SW_UNKNOWN;
        Texts reasons;
        check(sw_castability(rules.get(), &world, TIDECALLER, spell, &state, collectText, &reasons,
                             &error),
              error);
        std::printf("spell %s %s", report.spells[spell].c_str(), stateName(state));
        for (size_t place = 0; place < reasons.size(); ++place) {
            std::printf("; %s", reasons[place].c_str());
        }
        std::printf("\n");
    }
    check(sw_castable_spells(rules.get(), &world, TIDECALLER, printCastable, &report, &error),
          error);
}

static void play(const char* folder, unsigned long seed, const char* before, const char* after) {
    const Rules rules(folder);
    Game game = beginGame(rules);
    game.random.state = seed;
    saveScenario(game, rules, before);

    Bridge bridge(game);
    const SwWorld& world = bridge.world;
    Report report = {game, rules.keys("SPELL_")};
    printSpells(rules, world, report);

    SwError* error;
    const int spell = rules.id("SPELL_", "KING_TIDE");
    SwPreviewVisitor visitor = SwPreviewVisitor();
    visitor.size = sizeof(visitor);
    visitor.context = &report;
    visitor.outcome = printOutcome;
    visitor.change = printWar;
    check(sw_preview(rules.get(), &world, TIDECALLER, spell, &visitor, &error), error);
    check(sw_advise_unit(rules.get(), &world, TIDECALLER, 1, printAdvice, &report, &error), error);

    check(sw_cast(rules.get(), &world, TIDECALLER, spell, applyChange, &bridge, &error), error);
    if (!bridge.ignored.empty()) {
        throw std::runtime_error("the spell changes something that this game does not have");
    }
    saveScenario(game, rules, after);

    if (sw_cast(rules.get(), &world, TIDECALLER, spell, applyChange, &bridge, &error) ==
        SW_NOT_CASTABLE) {
        std::printf("again: %s\n", sw_error_message(error));
    }
    sw_error_free(error);
}

int main(int count, char** arguments) {
    if (count != 5) {
        std::fprintf(stderr, "usage: host DEMO_MOD SEED SCENARIO_BEFORE SCENARIO_AFTER\n");
        return 2;
    }
    try {
        play(arguments[1], std::strtoul(arguments[2], 0, 10), arguments[3], arguments[4]);
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "error: %s\n", failure.what());
        return 1;
    }
    return 0;
}
