"""The functions through which the game runs the Python in its XML.

spellwright made this file because the mod had none. It is yours to extend.
"""

from CvPythonExtensions import *

gc = CyGlobalContext()


def cast(argsList):
    pCaster, eSpell = argsList
    spell = gc.getSpellInfo(eSpell)
    eval(spell.getPyResult())


def canCast(argsList):
    pCaster, eSpell = argsList
    spell = gc.getSpellInfo(eSpell)
    return eval(spell.getPyRequirement())


def canCastAlternate(argsList):
    pCaster, eSpell = argsList
    spell = gc.getSpellInfo(eSpell)
    return eval(spell.getPyAlternateReq())


def miscast(argsList):
    pCaster, eSpell = argsList
    spell = gc.getSpellInfo(eSpell)
    eval(spell.getPyMiscast())


def getSpellHelp(argsList):
    eSpell, ePlayer, unitIds = argsList
    pSpell = gc.getSpellInfo(eSpell)
    pPlayer = gc.getPlayer(ePlayer)
    lpUnits = [pPlayer.getUnit(it) for it in unitIds]
    lpCasters = [it for it in lpUnits if it.canCast(eSpell, False)]
    return eval(pSpell.getPyHelp())
