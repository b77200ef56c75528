#include "scenario.h"

#include <fstream>

namespace {

const int SEA_ROWS = 2;

void addPlayer(Game& game, int civilization) {
    const Player player = {civilization, 100};
    game.players.push_back(player);
}

Unit& addUnit(Game& game, int type, int owner, int x, int y) {
    const Unit unit = {type, owner, x, y, 0, false, false, std::vector<int>()};
    game.units.push_back(unit);
    return game.units.back();
}

void savePlayers(std::ostream& file, const Game& game, const Rules& rules) {
    const int count = static_cast<int>(game.players.size());
    for (int team = 0; team < count; ++team) {
        file << "BeginTeam\nTeamID=" << team << "\n";
        for (int other = 0; other < count; ++other) {
            if (game.wars.count(Game::teams(team, other)) > 0) {
                file << "AtWar=" << other << "\n";
            }
        }
        file << "EndTeam\n";
    }
    for (int id = 0; id < count; ++id) {
        const Player& player = game.players[id];
        file << "BeginPlayer\nTeam=" << id << "\nStartingGold=" << player.gold << "\n";
        file << "CivType=" << rules.keys("CIVILIZATION_")[player.civilization] << "\nEndPlayer\n";
    }
}

void saveUnit(std::ostream& file, const Unit& unit, const Rules& rules) {
    file << "BeginUnit\nUnitType=" << rules.keys("UNIT_")[unit.type] << ", UnitOwner=" << unit.owner
         << "\n";
    file << "Damage=" << unit.damage << "\nHasCasted=" << unit.hasCast << "\n";
    for (size_t place = 0; place < unit.promotions.size(); ++place) {
        file << "PromotionType=" << rules.keys("PROMOTION_")[unit.promotions[place]] << "\n";
    }
    file << "EndUnit\n";
}

void savePlot(std::ostream& file, Game& game, const Rules& rules, int x, int y) {
    const Plot& plot = game.plot(x, y);
    file << "BeginPlot\nx=" << x << ",y=" << y << "\nPlotType=" << (plot.isWater ? 3 : 2) << "\n";
    file << "TerrainType=" << rules.keys("TERRAIN_")[plot.terrain] << "\n";
    if (plot.improvement != NOTHING) {
        file << "ImprovementType=" << rules.keys("IMPROVEMENT_")[plot.improvement] << "\n";
    }
    for (size_t id = 0; id < game.units.size(); ++id) {
        const Unit& unit = game.units[id];
        if (!unit.isDead && unit.x == x && unit.y == y) {
            saveUnit(file, unit, rules);
        }
    }
    file << "EndPlot\n";
}

} // namespace

Game beginGame(const Rules& rules) {
    Game game = Game();
    game.width = 9;
    game.height = 7;
    game.handicap = rules.id("HANDICAP_", "NOBLE");
    const Plot sea = {true, rules.id("TERRAIN_", "COAST"), NOTHING};
    const Plot land = {false, rules.id("TERRAIN_", "GRASS"), NOTHING};
    game.plots.assign(game.width * SEA_ROWS, sea);
    game.plots.resize(game.width * game.height, land);
    for (int x = 2; x <= 6; ++x) {
        game.plot(x, 4).improvement = rules.id("IMPROVEMENT_", "FARM");
    }

    addPlayer(game, rules.id("CIVILIZATION_", "SALLOWMERE"));
    addPlayer(game, rules.id("CIVILIZATION_", "KILNMARK"));
    addPlayer(game, rules.id("CIVILIZATION_", "HETHEL"));
    game.wars.insert(Game::teams(0, 1));

    std::vector<int>& crafts = addUnit(game, rules.id("UNIT_", "TIDECALLER"), 0, 4, 2).promotions;
    crafts.push_back(rules.id("PROMOTION_", "TIDECRAFT1"));
    crafts.push_back(rules.id("PROMOTION_", "TIDECRAFT2"));
    const int spearman = rules.id("UNIT_", "SPEARMAN");
    addUnit(game, spearman, 0, 3, 2);
    addUnit(game, spearman, 1, 5, 3).damage = 70;
    addUnit(game, rules.id("UNIT_", "SLINGER"), 1, 6, 2);
    addUnit(game, spearman, 2, 2, 3);
    return game;
}

void saveScenario(Game& game, const Rules& rules, const char* path) {
    std::ofstream file(path);
    file << "Version=11\nBeginGame\nEndGame\n";
    savePlayers(file, game, rules);
    file << "BeginMap\ngrid width=" << game.width << "\ngrid height=" << game.height << "\n";
    file << "wrap X=0\nwrap Y=0\nnum plots written=" << game.plots.size() << "\nEndMap\n";
    for (int x = 0; x < game.width; ++x) {
        for (int y = 0; y < game.height; ++y) {
            savePlot(file, game, rules, x, y);
        }
    }
    if (!file.flush()) {
        throw std::runtime_error(std::string(path) + " cannot be written");
    }
}
