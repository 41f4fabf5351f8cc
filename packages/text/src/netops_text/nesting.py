"""How deep outside data may be nested. Code that walks it recurses, and Python's stack is short."""

from typing import Any

MAX_DEPTH = 100


def is_deeper_than(value: Any, depth: int = MAX_DEPTH) -> bool:
    level = [value]
    for _ in range(depth + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
    return True
