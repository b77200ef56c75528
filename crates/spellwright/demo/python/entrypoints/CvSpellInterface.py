# The Python behind Gannet Bay's spells, for what the XML cannot say.
# The game runs Python 2.4: no "x if c else y", no "with", no any() or all().

from CvPythonExtensions import *

gc = CyGlobalContext()


def tell(iPlayer, szKey, *arguments):
    szText = CyTranslator().getText(szKey, arguments)
    CyInterface().addMessage(
        iPlayer, True, 25, szText, "", 1, "", ColorTypes(8), -1, -1, False, False
    )


# Kiln Spout


def enemyStrength(pCaster, pPlot):
    """The strength of the enemies on a plot, or 0 if anyone else stands there."""
    pTeam = gc.getTeam(pCaster.getTeam())
    iStrength = 0
    for i in range(pPlot.getNumUnits()):
        pUnit = pPlot.getUnit(i)
        if not pTeam.isAtWar(pUnit.getTeam()):
            return 0
        if not pUnit.isInvisible(pCaster.getTeam(), False):
            iStrength += pUnit.baseCombatStr() * pUnit.currHitPoints()
    return iStrength


def strongestStack(pCaster, iRange):
    lpBest = []
    iBest = 0
    for iDY in range(-iRange, iRange + 1):
        for iDX in range(-iRange, iRange + 1):
            pPlot = plotXY(pCaster.getX(), pCaster.getY(), iDX, iDY)
            if not pPlot.isNone() and enemyStrength(pCaster, pPlot) > iBest:
                lpBest = [pPlot]
                iBest = enemyStrength(pCaster, pPlot)
    return lpBest


# Herring Run


def shiftPeople(pCaster, lpCities):
    for pCity in lpCities:
        if pCity.getOwner() == pCaster.getOwner():
            pCity.changePopulation(2)
        elif pCity.getPopulation() > 1:
            pCity.changePopulation(-min(2, pCity.getPopulation() - 1))
            tell(pCity.getOwner(), "TXT_KEY_MESSAGE_HERRING_GONE", pCity.getName())


# Ebb Home


def isAwayFromCapital(pCaster):
    pCapital = gc.getPlayer(pCaster.getOwner()).getCapitalCity()
    return not pCapital.isNone() and not pCaster.atPlot(pCapital.plot())


def sendToCapital(pUnit):
    pCapital = gc.getPlayer(pUnit.getOwner()).getCapitalCity()
    pUnit.setXY(pCapital.getX(), pCapital.getY(), False, True, True)


def helpEbbHome(pPlayer):
    pCapital = pPlayer.getCapitalCity()
    if pCapital.isNone():
        return ""
    return CyTranslator().getText("TXT_KEY_SPELL_EBB_HOME_GOAL", (pCapital.getName(),))
