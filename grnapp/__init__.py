"""Infer and explore gene regulatory networks from expression data."""

import importlib
import os
from typing import TYPE_CHECKING

from grnapp.errors import InputError, InputWarning
from grnapp.version import __version__ as __version__

if TYPE_CHECKING:
    from grnapp.activities.contrasts import Contrast
    from grnapp.analysis.analysis import Analysis
    from grnapp.analysis.rule import CutRule
    from grnapp.api import activity, check, download_pack, infer, save
    from grnapp.evaluation.evaluation import evaluate
    from grnapp.prepare.choices import Preparation
    from grnapp.prepare.loading import load
    from grnapp.ranking.combining import combine
    from grnapp.ranking.ranking import Ranking
    from grnapp.resources.organisms.installed import add_pack, remove_pack
    from grnapp.resources.organisms.listing import list_packs
    from grnapp.trust.studies import study

# `engine.threads.serial_blas` cannot reach macOS's BLAS, which reads this as NumPy loads.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

__all__ = [
    "Analysis",
    "Contrast",
    "CutRule",
    "InputError",
    "InputWarning",
    "Preparation",
    "Ranking",
    "activity",
    "add_pack",
    "check",
    "combine",
    "download_pack",
    "evaluate",
    "infer",
    "list_packs",
    "load",
    "remove_pack",
    "save",
    "study",
]

# Imported on first use, so that `grnapp --help` does not wait for NumPy and Numba.
_HOMES = {
    "Analysis": "analysis.analysis",
    "Contrast": "activities.contrasts",
    "CutRule": "analysis.rule",
    "Preparation": "prepare.choices",
    "Ranking": "ranking.ranking",
    "activity": "api",
    "add_pack": "resources.organisms.installed",
    "check": "api",
    "combine": "ranking.combining",
    "download_pack": "api",
    "evaluate": "evaluation.evaluation",
    "infer": "api",
    "list_packs": "resources.organisms.listing",
    "load": "prepare.loading",
    "remove_pack": "resources.organisms.installed",
    "save": "api",
    "study": "trust.studies",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grnapp' has no attribute {name!r}")
    return getattr(importlib.import_module(f"grnapp.{_HOMES[name]}"), name)
