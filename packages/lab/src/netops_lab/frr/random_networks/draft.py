"""Configurations while they are written, and the changes that could be made to them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from random import Random

from netops_lab.frr.random_networks.plan import Family, NetworkPlan, PlannedRouter

# A line, after the lines that open the blocks around it.
Statement = tuple[str, ...]
# How many neighbours each router's daemon has, once all are up.
Neighbours = Counter[tuple[str, str]]


@dataclass
class PlannedEdit:
    kind: str
    router: PlannedRouter
    statements: list[Statement]
    gained: Neighbours = field(default_factory=Counter)
    lost: Neighbours = field(default_factory=Counter)


class ConfigurationDraft:
    def __init__(self, random: Random, plan: NetworkPlan) -> None:
        self.random, self.plan = random, plan
        self.statements: dict[PlannedRouter, list[Statement]] = defaultdict(list)
        self.neighbours: Neighbours = Counter()
        self.edits: list[PlannedEdit] = []
        self.with_static_default: set[tuple[PlannedRouter, Family]] = set()
        self._numbers = count(1)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, stem: str) -> str:
        return f"{stem}-{next(self._numbers)}"

    def add(self, router: PlannedRouter, *statements: Statement) -> None:
        self.statements[router] += statements

    def offer(self, kind: str, router: PlannedRouter, *statements: Statement) -> None:
        self.edits.append(PlannedEdit(kind, router, list(statements)))

    def option(
        self,
        kind: str,
        router: PlannedRouter,
        statement: Statement,
        *,
        needs: list[Statement] | None = None,
        undo: str | None = None,
        ends: Neighbours | None = None,
        probability: float = 0.75,
    ) -> None:
        """Configure it and offer its removal as a change, or leave it out and offer to add it."""
        statements, ends = [*(needs or []), statement], ends or Counter()
        if self.chance(probability):
            self.add(router, *statements)
            self.neighbours.subtract(ends)
            removal = (*statement[:-1], f"no {undo or statement[-1]}")
            self.edits.append(PlannedEdit(f"remove {kind}", router, [removal], gained=ends))
        else:
            self.edits.append(PlannedEdit(f"add {kind}", router, statements, lost=ends))

    def prefix_list(self, family: Family, *entries: str) -> tuple[str, list[Statement]]:
        name = self.name("PL")
        return name, [(f"{family.ip} prefix-list {name} seq {10 * n} {e}",) for n, e in enumerate(entries, 1)]


def as_saved(statements: list[Statement], depth: int = 0) -> list[str]:
    """Each block once, closed as FRR closes it. Lists and maps come before the protocols that use them."""
    blocks: dict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        blocks[statement[0]] += [statement[1:]] if statement[1:] else []
    lines = []
    for head in sorted(blocks, key=lambda head: head.startswith(("router ", "address-family "))):
        lines += [" " * depth + head, *as_saved(blocks[head], depth + 1)]
        if blocks[head] or head.startswith("route-map "):
            lines += [" exit-address-family"] if depth else ["exit", "!"]
    return lines


def as_typed(statements: list[Statement]) -> list[str]:
    lines: list[str] = []
    inside: Statement = ()
    for statement in statements:
        start = len(inside) if statement[:-1] == inside else 0
        lines += [" " * depth + line for depth, line in enumerate(statement)][start:]
        inside = statement[:-1]
    return lines
