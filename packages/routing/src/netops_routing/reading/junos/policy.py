"""`policy-options`: its lists, and its statements as rule sets."""

import re
from collections.abc import Collection, Sequence

from netops_routing.addresses import ImpossibleError, Prefix, looks_like_address
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import Criterion, Effect, RuleSet, RuleTerm, verdict
from netops_routing.reading.expressions import boolean_expression
from netops_routing.reading.junos.groups import matches
from netops_routing.reading.junos.lines import SetLine, prefix_in, read_each
from netops_routing.reading.junos.terms import PolicyLists, compiled_term
from netops_routing.reading.junos.words import Words

_TOKEN = re.compile(r"&&|\|\||[()!]|[^\s()!&|]+")


class JunosPolicies:
    def __init__(self, config: RouterConfig, lines: Sequence[SetLine], everything: Sequence[SetLine]) -> None:
        """`everything` is for the prefix lists that are filled from elsewhere in the configuration."""
        self._config, self._everything, self._lists = config, everything, PolicyLists()
        self._terms: dict[str, dict[str, list[SetLine]]] = {}
        self.prefix_lists = self._lists.prefixes
        read_each(config, lines, self._read, "bgp", skip=1)
        for name, terms in self._terms.items():
            ordered = sorted(terms.items(), key=lambda each: not each[0])  # the one with no name comes last
            steps = tuple(compiled_term(config, self._lists, name, term, found) for term, found in ordered)
            source = next((line.source for found in terms.values() for line in found), None)
            config.policies[name] = RuleSet(f"policy {name}", steps, source, permits=True)

    def _read(self, line: SetLine, words: Words) -> bool:
        lists = self._lists
        match words:
            case ["policy-statement", name, "term", term, *rest]:
                self._terms.setdefault(name, {}).setdefault(term, []).append(line._replace(words=tuple(rest)))
            case ["policy-statement", name, *rest]:
                self._terms.setdefault(name, {}).setdefault("", []).append(line._replace(words=tuple(rest)))
            case ["prefix-list", name, "apply-path", path]:
                lists.prefixes.setdefault(name, []).extend(self._at_path(path.split()))
            case ["prefix-list", name, *rest]:
                lists.prefixes.setdefault(name, []).extend(map(prefix_in, rest[:1]))
            case ["route-filter-list", name, *rest]:
                lists.filters.setdefault(name, []).append(line._replace(words=tuple(rest)))
            case ["community", name, "members", member]:
                lists.communities.setdefault(name, []).append(member)
            case ["community", name, "invert-match"]:
                lists.inverted.add(name)
            case ["as-path", name, pattern]:
                lists.paths[name] = [pattern]
            case ["as-path-group", name, "as-path", _, pattern]:
                lists.paths.setdefault(f"group {name}", []).append(pattern)
            case ["condition", name, "if-route-exists", *rest]:
                lists.conditions.setdefault(name, []).extend(rest)
            case _:
                line.pass_over(self._config, "bgp")
        return True

    def _at_path(self, pattern: Sequence[str]) -> list[Prefix]:
        found = []
        for line in self._everything:
            if len(line.words) >= len(pattern) and all(map(matches, pattern, line.words)):
                try:
                    found += (
                        [prefix_in(word)] if looks_like_address(word := line.words[len(pattern) - 1]) else []
                    )
                except ImpossibleError:
                    continue  # its own line is refused
        return found

    def chain(
        self,
        lines: Sequence[SetLine],
        *,
        permits: bool,
        also: Collection[str] = (),
        spared: Collection[str] = (),
    ) -> str:
        """The name of a rule set that tries some policies in turn. Each line's words are a name, or an expression.

        If none decides, it `permits`, and `also` permits some protocols' routes.
        Some kinds of route are `spared` them all.
        """
        source, texts = lines[0].source, [" ".join(line.words) for line in lines if line.words]
        steps: list[RuleTerm | Effect] = (
            [RuleTerm(Criterion("protocol", spared), (verdict(True, source),))] if spared else []
        )
        steps += [RuleTerm(Criterion("protocol", also), (Effect("default", True, source),))] if also else []
        for text in texts:
            if text[0] in "(!":
                when = boolean_expression(
                    _TOKEN.findall(text), lambda words: Criterion("policy", "".join(words))
                )
                steps.append(RuleTerm(when, (verdict(True, source),), (verdict(False, source),)))
            else:
                steps.append(Effect("call", text, source))
        usual = "accept" if permits else " ".join(["accept only", *also]) if also else "reject"
        name = f"[{' '.join(texts)}], or else {usual}{' (externals)' * bool(spared)}"
        self._config.policies.setdefault(
            name, RuleSet(f"policy {' '.join(texts)}", tuple(steps), source, permits)
        )
        return name

    def instances_in(self, chain: Sequence[SetLine]) -> set[str]:
        """The tables that its policies take routes from."""
        terms = (
            found for line in chain for word in line.words for found in self._terms.get(word, {}).values()
        )
        named = (
            line.words[2]
            for found in terms
            for line in found
            if line.words[:2] == ("from", "instance") and line.words[2:]
        )
        return {"" if name == "master" else name for name in named}
