// A game's own data, which knows nothing of spellwright. Ids are places in the mod's info files.

#ifndef GAME_H
#define GAME_H

#include <set>
#include <utility>
#include <vector>

const int NOTHING = -1;

struct Plot {
    bool isWater;
    int terrain;
    int improvement;
};

struct Unit {
    int type;
    int owner;
    int x;
    int y;
    int damage;
    bool hasCast;
    bool isDead;
    std::vector<int> promotions;
};

struct Player {
    int civilization;
    int gold;
};

// The generator of Civilization IV, so that a seed means here what it does to `spellwright cast`.
struct Random {
    unsigned long state;

    int below(int bound) {
        state = (state * 1103515245UL + 12345UL) & 0xffffffffUL;
        return static_cast<int>(((state >> 16) * static_cast<unsigned long>(bound)) >> 16);
    }
};

struct Game {
    int width;
    int height;
    int handicap;
    std::vector<Plot> plots;
    // A dead unit keeps its place, so that the others keep their ids.
    std::vector<Unit> units;
    // Each is its own team.
    std::vector<Player> players;
    // The lower team first.
    std::set<std::pair<int, int> > wars;
    Random random;

    Plot& plot(int x, int y) {
        return plots[y * width + x];
    }

    static std::pair<int, int> teams(int a, int b) {
        return a < b ? std::make_pair(a, b) : std::make_pair(b, a);
    }
};

#endif
