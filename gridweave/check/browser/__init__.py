"""The stages that run a component in Chromium: render, interact, layout, a11y and accept."""

from gridweave.check.browser.browsers import Browsers
from gridweave.check.browser.build import Build, Seen
from gridweave.check.browser.packages import PACKAGE_HEADERS, Packages

__all__ = ["PACKAGE_HEADERS", "Browsers", "Build", "Packages", "Seen"]
