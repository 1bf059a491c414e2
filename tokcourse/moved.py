"""Modules that a release offered under another name. The old name imports the new module."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

NEW_NAMES = {
    "tokcourse.exercises.clinic": "tokcourse.exercises.lessons.clinic",
    "tokcourse.models.array_encoding": "tokcourse.fast.token_table",
    "tokcourse.models.fast_encoding": "tokcourse.fast.merging",
    "tokcourse.models.fast_training": "tokcourse.fast.training",
    "tokcourse.text.fragments": "tokcourse.fast.fragments",
}


class _Forwarder:
    """Python asks this about a module only when it has found no file of that name."""

    def find_spec(self: Any, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in NEW_NAMES else None

    def create_module(self, spec: ModuleSpec) -> None:
        """An empty module will do, as it is replaced at once."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(NEW_NAMES[module.__name__])


def keep_old_names() -> None:
    sys.meta_path.append(_Forwarder())
