#include "bridge.h"

#include <algorithm>

namespace {

const int FLAT_LAND = 2;
const int WATER = 3;

Bridge& bridgeOf(void* host) {
    return *static_cast<Bridge*>(host);
}

Game& gameOf(void* host) {
    return bridgeOf(host).game;
}

template <typename T> int countOf(const std::vector<T>& items) {
    return static_cast<int>(items.size());
}

SwList listOf(const std::vector<int>& items) {
    const SwList list = {items.empty() ? 0 : &items[0], countOf(items)};
    return list;
}

bool changeUnit(Unit& unit, const SwChange& change) {
    std::vector<int>& promotions = unit.promotions;
    switch (change.kind) {
    case SW_CHANGE_DIES:
        unit.isDead = true;
        return true;
    case SW_CHANGE_DAMAGE:
        unit.damage = change.to;
        return true;
    case SW_CHANGE_HAS_CAST:
        unit.hasCast = change.to != 0;
        return true;
    case SW_CHANGE_POSITION:
        unit.x = change.x;
        unit.y = change.y;
        return true;
    case SW_CHANGE_PROMOTION:
        promotions.erase(std::remove(promotions.begin(), promotions.end(), change.from),
                         promotions.end());
        if (change.to != SW_NONE) {
            promotions.push_back(change.to);
        }
        return true;
    default:
        return false;
    }
}

Unit newUnit(const SwUnit& told) {
    const int* promotions = told.promotions.items;
    const Unit unit = {
        told.unit_type, told.owner,
        told.x,         told.y,
        told.damage,    told.has_cast != 0,
        false,          std::vector<int>(promotions, promotions + told.promotions.count)};
    return unit;
}

bool changeGame(Game& game, const SwChange& change) {
    const SwSubject& subject = change.subject;
    switch (change.kind) {
    case SW_CHANGE_CREATED:
        game.units.push_back(newUnit(*change.unit));
        return true;
    case SW_CHANGE_TERRAIN:
        game.plot(subject.x, subject.y).terrain = change.to;
        return true;
    case SW_CHANGE_IMPROVEMENT:
        game.plot(subject.x, subject.y).improvement = change.to;
        return true;
    case SW_CHANGE_GOLD:
        game.players[subject.id].gold = change.to;
        return true;
    case SW_CHANGE_WAR:
        game.wars.insert(Game::teams(subject.id, change.to));
        return true;
    default:
        return subject.kind == SW_UNIT && changeUnit(game.units[subject.id], change);
    }
}

} // namespace

extern "C" {

void applyChange(void* context, const SwChange* change) {
    if (!changeGame(gameOf(context), *change)) {
        bridgeOf(context).ignored.push_back(change->kind);
    }
}

static void describeTile(void* host, int x, int y, SwTile* tile) {
    const Plot& plot = gameOf(host).plot(x, y);
    tile->plot = plot.isWater ? WATER : FLAT_LAND;
    tile->terrain = plot.terrain;
    tile->improvement = plot.improvement;
}

static int describeUnit(void* host, int id, SwUnit* told) {
    const std::vector<Unit>& units = gameOf(host).units;
    if (id >= countOf(units) || units[id].isDead) {
        return 0;
    }
    const Unit& unit = units[id];
    told->unit_type = unit.type;
    told->owner = unit.owner;
    told->x = unit.x;
    told->y = unit.y;
    told->damage = unit.damage;
    told->has_cast = unit.hasCast;
    told->promotions = listOf(unit.promotions);
    return 1;
}

static void listUnitsAt(void* host, int x, int y, SwList* stack) {
    Bridge& bridge = bridgeOf(host);
    bridge.list.clear();
    for (int id = 0; id < countOf(bridge.game.units); ++id) {
        const Unit& unit = bridge.game.units[id];
        if (!unit.isDead && unit.x == x && unit.y == y) {
            bridge.list.push_back(id);
        }
    }
    *stack = listOf(bridge.list);
}

static int nextUnitId(void* host) {
    return countOf(gameOf(host).units);
}

static int describePlayer(void* host, int id, SwPlayer* told) {
    const Game& game = gameOf(host);
    if (id >= countOf(game.players)) {
        return 0;
    }
    told->civilization = game.players[id].civilization;
    told->gold = game.players[id].gold;
    told->handicap = game.handicap;
    return 1;
}

static void listPlayers(void* host, SwList* players) {
    Bridge& bridge = bridgeOf(host);
    bridge.list.clear();
    for (int id = 0; id < countOf(bridge.game.players); ++id) {
        bridge.list.push_back(id);
    }
    *players = listOf(bridge.list);
}

static int relation(void* host, int team, int other) {
    return gameOf(host).wars.count(Game::teams(team, other)) > 0 ? SW_AT_WAR : 0;
}

static int rollBelow(void* host, int bound) {
    return gameOf(host).random.below(bound);
}

} // extern "C"

Bridge::Bridge(Game& shown) : game(shown), world() {
    world.size = sizeof(world);
    world.host = this;
    world.width = game.width;
    world.height = game.height;
    world.tile = describeTile;
    world.unit = describeUnit;
    world.units_at = listUnitsAt;
    world.next_unit_id = nextUnitId;
    world.player = describePlayer;
    world.players = listPlayers;
    world.relation = relation;
    world.random = rollBelow;
}
