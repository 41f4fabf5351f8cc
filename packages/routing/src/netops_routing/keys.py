"""Whether two routers' passwords can be the same."""

from netops_routing.model.protocols import ANY_KEY


def keys_may_match(first: str | None, second: str | None) -> bool:
    """One key is stored encrypted in many ways, each after a word that says how."""
    if first is None or second is None:
        return first == second or ANY_KEY in (first, second)
    keys = [key.removeprefix("0 ").removeprefix("clear ") for key in (first, second)]
    return keys[0] == keys[1] or any(" " in key or key.startswith(("$", "<")) for key in keys)
