"""Frames: the differences between one view and the next, from which a replay is drawn.

A frame is a list of changes. ``[path, value]`` sets the value at a path of keys and list
positions, and ``[path]`` deletes that key. The empty path is the whole view.
"""

from copy import deepcopy
from typing import Any, TypeAlias

Frame: TypeAlias = list[list[Any]]

FORMAT = 1


def diff(old: Any, new: Any) -> Frame:
    frame: Frame = []
    if old != new:
        _collect(old, new, [], frame)
    return frame


def patch(view: Any, frame: Frame) -> Any:
    """The view after the frame. The one passed in is changed."""
    for path, *value in deepcopy(frame):
        if not path:
            view = value[0]
            continue
        parent = view
        for key in path[:-1]:
            parent = parent[key]
        if value:
            parent[path[-1]] = value[0]
        else:
            del parent[path[-1]]
    return view


def _collect(old: Any, new: Any, path: list[str | int], frame: Frame) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        frame.extend([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                frame.append([[*path, key], value])
            elif old[key] != value:
                _collect(old[key], value, [*path, key], frame)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, value in enumerate(new):
            if old[index] != value:
                _collect(old[index], value, [*path, index], frame)
    else:
        frame.append([path, new])
