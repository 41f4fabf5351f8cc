"""Conditions joined by and, or, not and brackets, as IOS-XR, Junos and RouterOS write them."""

from collections.abc import Callable, Iterator, Sequence

from netops_routing.model.rules import Criterion, all_of, any_of, negated

_DEEPEST = 32


def boolean_expression(
    tokens: Sequence[str], leaf: Callable[[Sequence[str]], Criterion], depth: int = 0
) -> Criterion:
    if depth > _DEEPEST or not tokens:
        return leaf(tokens)
    for words, joined in ((("or", "||"), any_of), (("and", "&&"), all_of)):
        if len(parts := list(_split(tokens, words))) > 1:
            return joined(boolean_expression(part, leaf, depth + 1) for part in parts)
    if tokens[0] in ("not", "!"):
        return negated(boolean_expression(tokens[1:], leaf, depth + 1))
    return boolean_expression(tokens[1:-1], leaf, depth + 1) if tokens[0] == "(" else leaf(tokens)


def _split(tokens: Sequence[str], words: Sequence[str]) -> Iterator[Sequence[str]]:
    """At some words, where they stand outside any brackets."""
    start = depth = 0
    for at, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if token in words and not depth:
            yield tokens[start:at]
            start = at + 1
    yield tokens[start:]
