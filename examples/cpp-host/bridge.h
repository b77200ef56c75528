// Shows a Game to spellwright, and makes the changes that it asks for.

#ifndef BRIDGE_H
#define BRIDGE_H

#include "game.h"
#include "spellwright.h"

struct Bridge {
    explicit Bridge(Game& game);

    Game& game;
    SwWorld world;
    // spellwright copies a list at once, so one buffer serves for all.
    std::vector<int> list;
    // The kinds of change that this small game has no field for.
    std::vector<int> ignored;
};

// An SwChangeVisitor, whose context is a Bridge.
extern "C" void applyChange(void* context, const SwChange* change);

#endif
