"""Evolve Robocode tanks on Ray."""

import importlib
from typing import TYPE_CHECKING, Any

# No module is called like a function here: importing it would replace that function.
if TYPE_CHECKING:
    from aalbot.battles import BattleResult as BattleResult
    from aalbot.battles import battle as battle
    from aalbot.comparisons import Comparison as Comparison
    from aalbot.comparisons import compare as compare
    from aalbot.errors import BadInput as BadInput
    from aalbot.errors import Failure as Failure
    from aalbot.experiments.repeat import repeat_experiments as repeat_experiments
    from aalbot.exports import export as export
    from aalbot.handles import Run as Run
    from aalbot.handles import attach as attach
    from aalbot.pages.page import Page as Page
    from aalbot.plugging import plugins as plugins
    from aalbot.queries import Best as Best
    from aalbot.queries import Status as Status
    from aalbot.queries import best as best
    from aalbot.queries import status as status
    from aalbot.queries import stop as stop
    from aalbot.queries import watch as watch
    from aalbot.ranking import rank as rank
    from aalbot.reports import report as report
    from aalbot.robots import Design as Design
    from aalbot.robots import load_robot as load_robot
    from aalbot.robots import make_robot as make_robot
    from aalbot.robots import save_robot as save_robot
    from aalbot.runs import evolve as evolve
    from aalbot.runs import resume as resume
    from aalbot.traces import verify as verify
    from aalbot.training import train as train

_NAMES = {
    "battles": "BattleResult battle",
    "comparisons": "Comparison compare",
    "errors": "BadInput Failure",
    "experiments.repeat": "repeat_experiments",
    "exports": "export",
    "handles": "Run attach",
    "pages.page": "Page",
    "plugging": "plugins",
    "queries": "Best Status best status stop watch",
    "ranking": "rank",
    "reports": "report",
    "robots": "Design load_robot make_robot save_robot",
    "runs": "evolve resume",
    "traces": "verify",
    "training": "train",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> Any:
        """Names are imported when first used, so that the command line starts at once."""
        if name not in _MODULES:
            raise AttributeError(f"module 'aalbot' has no attribute '{name}'")
        return getattr(importlib.import_module(f"aalbot.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
