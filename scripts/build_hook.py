"""Stops `pip install` at once on a Python that the game's packages have no wheels for."""

import sys
import sysconfig

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_UNFIT = {"win-arm64": "for Arm64", "win32": "32-bit"}


class CheckPython(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if kind := _UNFIT.get(sysconfig.get_platform()):
            sys.exit(
                f"This Python is {kind}, and the game needs the x64 one, which Windows 11 runs on Arm too. "
                'Get "Windows installer (64-bit)" from python.org, delete .venv, and set up again with it.'
            )
