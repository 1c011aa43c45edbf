"""Arguments for the native module, which checks them."""

import json
import operator
import os
from collections.abc import Iterable


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    # NumPy's integers are no `int`s.
    if hasattr(value, "__index__"):
        return operator.index(value)
    raise TypeError(f"{value!r} is not of the type that is wanted here")


encode = json.JSONEncoder(default=_plain, allow_nan=False).encode
