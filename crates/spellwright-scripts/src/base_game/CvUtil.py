"""The helpers of the base game's CvUtil that spells call."""

import sys

from CvPythonExtensions import CyGlobalContext


def findInfoTypeNum(get_info, count, key):
    if key == "NONE":
        return -1
    index = CyGlobalContext().getInfoTypeForString(key)
    pyAssert(index != -1, "%s is not defined" % key)
    return index


def pyAssert(condition, message):
    assert condition, message


def pyPrint(text):
    sys.stdout.write("PY:%s\n" % text)


def convertToStr(text):
    return text


def convertToUnicode(text):
    return text
