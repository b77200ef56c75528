// The example's game: how it begins, and as a file that the command line can read.

#ifndef SCENARIO_H
#define SCENARIO_H

#include "game.h"
#include "rules.h"

const int TIDECALLER = 0;

// A shore in the demo mod.
Game beginGame(const Rules& rules);

void saveScenario(Game& game, const Rules& rules, const char* path);

#endif
