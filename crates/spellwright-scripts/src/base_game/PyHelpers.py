"""The wrappers of the base game's PyHelpers that spells use."""

from CvPythonExtensions import CyGlobalContext

gc = CyGlobalContext()


def _walk(first, following):
    found = []
    item, place = first(False)
    while item:
        found.append(item)
        item, place = following(place, False)
    return found


class PyPlayer(object):
    def __init__(self, iPlayer):
        self.player = gc.getPlayer(iPlayer or 0)

    def __getattr__(self, name):
        return getattr(self.player, name)

    def CyGet(self):
        return self.player

    def getTeamID(self):
        return self.player.getTeam()

    def getTeam(self):
        return gc.getTeam(self.player.getTeam())

    def getUnitList(self):
        return _walk(self.player.firstUnit, self.player.nextUnit)

    def getUnitsOfType(self, iType):
        return [unit for unit in self.getUnitList() if unit.getUnitType() == iType]

    def getCityList(self):
        cities = _walk(self.player.firstCity, self.player.nextCity)
        return [PyCity(self.player.getID(), city.getID()) for city in cities]


class PyCity(object):
    def __init__(self, iPlayerID, iCityID):
        self.city = gc.getPlayer(iPlayerID).getCity(iCityID)

    def __getattr__(self, name):
        return getattr(self.city, name)

    def GetCy(self):
        return self.city


class PyGame(object):
    def __getattr__(self, name):
        return getattr(gc.getGame(), name)

    def getCivPlayerList(self):
        players = [PyPlayer(number) for number in range(gc.getMAX_CIV_PLAYERS())]
        return [player for player in players if player.isAlive()]


class PyInfo(object):
    """Scripts name this at their top, but only screens use its members."""
