"""The base game's wrapper of CyPopup, whose calls all become requests."""

from CvPythonExtensions import CyPopup


class PyPopup(object):
    def __init__(self, popupID=-1, contextType=-1, bDynamic=True):
        self.popup = CyPopup(popupID, contextType, bDynamic)

    def __getattr__(self, name):
        return getattr(self.popup, name)
