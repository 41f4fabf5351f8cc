"""Running a Query on one table: choosing, counting and ordering its rows, and saying the result."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from operator import ge, gt, le, lt
from typing import Any

from netops_network.identity import same_port
from netops_playbooks.findings import FIX_THE_GAPS, clock
from netops_playbooks.questions import joins
from netops_playbooks.questions.reading import LONG_AGO, Reading
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError
from netops_playbooks.questions.rows import Row, Rows, all_told, cell, spoken, table_of, told
from netops_playbooks.questions.subjects import Subjects
from netops_playbooks.questions.topics import TOPICS, Topic
from netops_text.names import name_key, words
from netops_text.plain import plural, some_of
from netops_types.query import Condition, Query

# These say which rows are meant. Any other condition says something about them.
_NARROWING = ("kind", "protocol", "device_kind", "port", "above", "site", "prefix", "vlan")
_COMPARISONS = {">": ("over", gt), "<": ("under", lt), ">=": ("at least", ge), "<=": ("at most", le)}
_MAX_NAMED, _MAX_PROVED = 12, 4
_JUST_NOW = timedelta(minutes=2)


def _equals(value: Any, wanted: Any, field: str) -> bool:
    if isinstance(value, list):
        return any(_equals(each, wanted, field) for each in value)
    if isinstance(wanted, bool) or value is None:
        return value is wanted
    return name_key(str(cell(value))) == name_key(str(cell(wanted)))


def _is_its_port(row: Row, word: str) -> bool:
    return row["port"] is not None and same_port(str(row["port"]), word)


def _holds(row: Row, word: str) -> bool:
    """A version may be given by its start. A time holds any number, so it does not count."""
    wanted, is_a_version = f" {' '.join(words(word))} ", word[0].isdigit() and not word.isalnum()
    values = (value for name, value in row.values.items() if not name.endswith(("time", "seen", "started")))
    cells = (
        part
        for value in values
        if not isinstance(value, bool | None)
        for part in str(cell(value)).split(", ")
    )
    if is_a_version:  # "4.1" is the start of "TIP-v4.1.0"
        cells = (re.sub(r"^\D+(?=\d+\.\d)", "", each) for each in cells)
    spaced = (f" {' '.join(words(each))} " for each in cells)
    return any(each.startswith(wanted) if is_a_version else wanted in each for each in spaced)


def _meets(row: Row, conditions: Sequence[Condition]) -> bool:
    alternatives = defaultdict(list)
    for each in conditions:
        value = row[each.field]
        if each.op == "=":
            alternatives[each.field].append(_equals(value, each.value, each.field))
        elif each.op == "!=":
            if (
                _holds(row, str(each.value))
                if each.field == "*"
                else value is None or _equals(value, each.value, each.field)
            ):
                return False
        elif not (isinstance(value, int | float) and isinstance(each.value, float)) or not (
            _COMPARISONS[each.op][1](value, each.value)
        ):
            return False
    return all(map(any, alternatives.values()))


def _said(condition: Condition, *, is_plural: bool) -> str:
    be, have = ("are", "have") if is_plural else ("is", "has")
    name, unit = spoken(condition.field)
    if condition.field == "*":
        return f"{have} no {condition.value}"
    if condition.field in ("name", "site") and condition.op == "!=":
        return f"{be} not {'at ' * (condition.field == 'site')}{condition.value}"
    if condition.op in _COMPARISONS:
        return f"{have} {name} {_COMPARISONS[condition.op][0]} {cell(condition.value)} {unit}".strip()
    if isinstance(condition.value, bool) or condition.field in ("state", "status"):
        return f"{be} {'not ' * (condition.op == '!=')}{told(condition.field, condition.value)}"
    return f"{have} {'no ' * (condition.op == '!=')}{told(condition.field, cell(condition.value))}"


class _Listing:
    def __init__(self, reading: Reading, topic: Topic, found: Rows, place: str) -> None:
        query = self.query = reading.query
        self.topic, self.found, self.subjects, self.place = topic, found, reading.subjects, place
        self.narrowing = [each for each in query.where if each.field in _NARROWING and each.op == "="]
        self.tests = [each for each in query.where if each not in self.narrowing]
        # With no row to hold it against, a condition would leave nothing, and "there are none" would be false.
        self.unjudged = [
            each
            for each in self.narrowing
            if found.rows and all(row[each.field] is None for row in found.rows)
        ]
        self.narrowing = [each for each in self.narrowing if each not in self.unjudged]
        meant = [row for row in found.rows if _meets(row, self.narrowing)]
        ports = [word for word in query.containing if any(_is_its_port(row, word) for row in meant)]
        meant = [row for row in meant if not ports or any(_is_its_port(row, word) for word in ports)]
        rest = [word for word in query.containing if word not in ports]
        self.not_found = [word for word in rest if not any(_holds(row, word) for row in meant)]
        # Beside one device, "room for 2 more?" and "stuck at 100?" choose no row.
        numbers = [
            word
            for word in rest
            if word.isdigit() and self.subjects.equipment and (len(meant) < 2 or topic.name == "sensors")
        ]
        self.strays = [word for word in self.not_found if word.replace("-", "").isalpha()] + numbers
        self.words = [word for word in rest if word not in self.strays]
        self.meant = [row for row in meant if all(_holds(row, word) for word in self.words)]
        # "The core switch" is the one that is called so, and not those that hang from it.
        called = [row for row in self.meant if set(map(str.lower, self.words)) <= set(words(self.label(row)))]
        self.meant = called if self.words and called and topic.name == "devices" else self.meant
        if not self.tests and self.words and query.kind in ("all", "any", "count"):
            self.meant, self.chosen = meant, self.meant
        else:
            self.chosen = [row for row in self.meant if _meets(row, self.tests)]
        self.shown = list(
            dict.fromkeys(
                [
                    *query.columns,
                    *filter(None, [query.order_by]),
                    *(c.field for c in self.tests if c.op in _COMPARISONS),
                ]
            )
        )

    @property
    def noun(self) -> str:
        kinds = [str(each.value) for each in self.narrowing if each.field in ("kind", "protocol")]
        if len(kinds) != 1:
            return (
                f"{' or '.join(kinds)} gauge" if kinds and self.topic.name == "sensors" else self.topic.noun
            )
        kind = kinds[0].replace("_", " ")
        return (
            kind
            if self.topic.name == "devices"
            else f"{kind.upper() if len(kind) < 5 else kind} {self.topic.noun}"
        )

    @property
    def lacking(self) -> list[str]:
        """The fields that were asked for and that no row has. Of several that one word stands for, any will do."""
        rows, asked = self.chosen or self.meant, set(self.query.columns)
        meanings = (*self.topic.nouns.values(), *self.topic.means.values())
        given = {name for name in asked if any(row[name] not in (None, []) for row in rows)}
        given |= {
            name
            for each in map(str.split, meanings)
            if set(each) <= asked and given & set(each)
            for name in each
        }
        return [name for name in self.query.columns if rows and name not in given]

    @property
    def has_nothing_to_judge(self) -> bool:
        """Having no events, or no clients, is a fact. Having no ports, or no gauges, is a gap."""
        if self._is_a_record or self.topic.name in ("clients", "subscribers"):
            return False
        if self.found.total is not None:  # a site's access points may be in a controller that is not enabled
            return self.found.total == 0
        is_narrowed_away = self.tests and self.found.rows and not self.words
        wants_a_figure = self.subjects.equipment or self.query.order_by or self.topic.name == "sensors"
        return not self.meant and bool(is_narrowed_away or (wants_a_figure and not self.words))

    @property
    def is_untested(self) -> bool:
        """No row has a figure that it compares."""
        compared = (each.field for each in self.tests if each.op in _COMPARISONS or each.field == "up")
        return bool(self.meant) and any(
            not any(isinstance(row[name], int | float) for row in self.meant) for name in compared
        )

    @property
    def _leaves_a_figure_unjudged(self) -> bool:
        """In "is 2.4 GHz busy?" the band is tested, and the airtime is what is asked."""
        asked = set(self.query.columns)
        return self.topic.measure in asked and asked.isdisjoint(each.field for each in self.tests)

    @property
    def may_have_missed_all(self) -> bool:
        return bool(self.found.missing) and not self.chosen and not self._is_a_record

    @property
    def _is_a_record(self) -> bool:
        """Of what happened, and not of what there is."""
        return self.topic.has_history and self.topic.name != "backhauls"

    def label(self, row: Row) -> str:
        parts = [name for name in self.topic.label.split() if row[name] is not None]
        return " ".join(
            f"port {row[name]}" if name == "port" and str(row[name]).isdigit() else str(row[name])
            for name in parts
        )

    def predicate(self, *, is_plural: bool = True) -> str:
        alternatives = defaultdict(list)
        for each in self.tests:
            alternatives[each.field if each.op == "=" else each].append(_said(each, is_plural=is_plural))
        parts = [" or ".join(said) for said in alternatives.values()]
        return " and ".join([*parts, *(f"{'have' if is_plural else 'has'} {word}" for word in self.words)])

    def order(self) -> None:
        query = self.query
        if (name := query.order_by) and not query.group_by:
            known = [row for row in self.chosen if row[name] is not None]
            unranked = [
                row for row in self.chosen if row[name] is None and (self.tests or not known)
            ]  # a dead AP has no figures
            self.chosen = sorted(
                known, key=lambda row: (isinstance(row[name], str), row[name]), reverse=query.descending
            )
            if self.topic.name == "radios":  # each access point once, by its first radio
                self.chosen = list(
                    {(row["site"], row["device"]): row for row in reversed(self.chosen)}.values()
                )
                self.chosen.sort(key=lambda row: row[name], reverse=query.descending)
            self.chosen += unranked
        elif self.shown and not query.group_by and any(row[self.shown[0]] is not None for row in self.chosen):
            self.chosen = [row for row in self.chosen if any(row[each] is not None for each in self.shown)]
        self.chosen = self.chosen if query.group_by else self.chosen[: query.limit]

    def groups(self) -> list[Row]:
        by, query = str(self.query.group_by), self.query
        spelling = {name_key(str(row[by])): row[by] for row in reversed(self.chosen) if row[by] is not None}
        counts = Counter(spelling.get(name_key(str(row[by])), "unknown") for row in self.chosen).most_common()
        ordered = counts if query.descending else counts[::-1]
        return [Row({by: name, "count": count}, []) for name, count in ordered[: query.limit]]

    def with_values(self, row: Row, fields: Sequence[str]) -> str:
        values = all_told(row, (name for name in fields if name not in self.topic.label.split()))
        return f"{self.label(row)} ({values})" if values else self.label(row)

    def summary(self) -> str:
        query, rows = self.query, self.chosen
        total = max(self.found.total or 0, len(self.meant)) if self.tests or self.words else len(rows)
        total += 0 if self.tests or self.words or self.narrowing or query.limit else self.found.omitted
        is_of_a_device = self.subjects.equipment and not self.topic.has_history
        is_compared = query.kind == "all" or any(each.op in _COMPARISONS for each in self.tests)
        if len(self.meant) == 1 and self.found.total is None and (is_of_a_device or is_compared):
            return self._of_one(self.meant[0])
        numbered = (each for each in self.narrowing if each.field in ("port", "vlan", "prefix") and not total)
        nouns, predicate = plural(total, self.noun) + self.place, self.predicate()
        nouns += "".join(f" with {told(each.field, each.value)}" for each in numbered)
        if query.kind == "all" and predicate and total:
            others = [self.with_values(row, ["state"]) for row in self.meant if row not in rows]
            if len(rows) == total and self.found.missing:
                return f"The {nouns} that could be read {predicate}. {self.found.missing[0]}"
            if len(rows) == total:
                return (
                    f"Yes, all {nouns} {predicate}"
                    + "".join(
                        f" ({state})"
                        for state in {r["state"] for r in rows} - {None}
                        if len(rows) == sum(r["state"] == state for r in rows)
                    )
                    + "."
                )
            rest = f" Not so: {some_of(others, _MAX_NAMED)}." if others and rows else ""
            return f"No, {len(rows) or 'none'} of the {nouns} {predicate}.{rest}"
        # "Is any pool full?" names a figure and no limit, so that there are pools is no yes.
        is_settled = query.kind in ("any", "all") and (predicate or not (query.columns and rows))
        is_settled = is_settled and not (rows and self._leaves_a_figure_unjudged)
        lead = (
            {True: "Yes: ", False: "No: "}[bool(rows)]
            if is_settled and not (self.has_nothing_to_judge or self.may_have_missed_all or self.is_untested)
            else ""
        )
        if (
            query.order_by
            and not query.group_by
            and not self.tests
            and self.meant[1:]
            and len({str(row[query.order_by]) for row in self.meant}) == 1
            and rows
            and rows[0][query.order_by] is not None
        ):
            alike = all_told(rows[0], [query.order_by])
            return f"All {plural(len(self.meant), self.noun)}{self.place} are alike: {alike}."
        if query.order_by and rows and not query.group_by and rows[0][query.order_by] is None:
            some = f"{'these' if query.limit == len(rows) else len(rows)} of the {nouns} {predicate}"
            head = some if predicate else f"no system gives the {spoken(query.order_by)[0]} of these"
        elif query.order_by and rows and not query.group_by:
            end = "highest" if query.descending else "lowest"
            head = f"Of the {plural(len(self.meant), self.noun)}{self.place}, the {end} in {spoken(query.order_by)[0]}"
        elif self.is_untested and not rows:
            head = f"no system says which of the {nouns} {predicate}"
        elif predicate and rows and len(rows) == total:
            head = f"{nouns} {self.predicate(is_plural=total > 1)}"
        elif predicate and total:
            head = f"{len(rows) or 'none'} of the {nouns} {self.predicate(is_plural=len(rows) > 1)}"
        else:
            head = f"there {'is' if total == 1 else 'are'} {nouns.replace('0 ', 'no ', 1) if not total else nouns}"
            head += f" that {predicate}" if predicate else ""
        if query.kind == "count" and query.group_by == "site" and rows:
            head += f", at {plural(len({name_key(row['site']) for row in rows if row['site']}), 'site')}"
        listed = self._listed()
        head = head if lead else _capitalised(head)
        return f"{lead}{head}{': ' if listed else ''}{listed}.{self._sites_with_none()}{self._total()}{self._states()}"

    def what_it_lacks(self) -> str:
        names = (spoken(name)[0] for name in self.lacking[:1] if self.topic.has_history)
        return "".join(f" There is no record of the {name}." for name in names)

    def _states(self) -> str:
        """A count of devices takes in those that are dead, or not yet in use."""
        states = Counter(row["state"] for row in self.chosen if row["state"])
        if self.topic.name != "devices" or self.query.kind != "count" or self.tests or len(states) < 2:
            return ""
        return f" By state: {', '.join(f'{count} {state}' for state, count in states.most_common())}."

    def _total(self) -> str:
        for name in self.shown if self.query.total else ():
            if numbers := [row[name] for row in self.chosen if isinstance(row[name], int | float)]:
                value = sum(numbers) / (len(numbers) if self.query.total == "mean" else 1)
                return f" Their {self.query.total}: {told(name, cell(round(value, 2)))}."
        return ""

    def _listed(self) -> str:
        query, rows = self.query, self.chosen
        if query.group_by:
            by = query.group_by
            names = (
                (told(by, row[by]) if isinstance(row[by], bool) else row[by], row) for row in self.groups()
            )
            return some_of((f"{name} ({row['count']})" for name, row in names), _MAX_NAMED)
        if (query.kind == "count" and len(rows) > _MAX_NAMED) or (
            query.kind == "count" and self.topic.name == "clients"
        ):
            return ""
        values = Counter(all_told(row, self.shown) for row in rows)
        predicate = self.predicate() if len(rows) <= _MAX_NAMED else ""  # those that were chosen are named
        if (
            self.shown
            and len(rows) > _MAX_NAMED / 2 >= len(values)
            and not (query.order_by or predicate)
            and all(values)
        ):
            return "; ".join(f"{count} with {value}" for value, count in values.most_common())
        fields = self.shown or (
            self.topic.columns.split()[: 2 if rows[1:] else None]
            if self.topic.name not in ("devices", "clients", "subscribers")
            else []
        )
        sites = {name_key(row["site"] or "") for row in rows}
        listed = some_of(
            (self.with_values(row, [*fields, *["site"] * (len(sites) > 1)]) for row in rows), _MAX_NAMED
        )
        site = next((row["site"] for row in rows), None)
        return (
            f"{listed}, at {site}"
            if len(sites) == 1 and site and not self.place and name_key(site) not in name_key(listed)
            else listed
        )

    def _sites_with_none(self) -> str:
        having = {name_key(row["site"] or "") for row in self.chosen}
        clear = [site for site in self.subjects.sites if name_key(site) not in having]
        return (
            f" None at {' or '.join(clear)}."
            if self.chosen and clear and self.subjects.sites[1:] and all(having)
            else ""
        )

    def _of_one(self, row: Row) -> str:
        is_tested = self.query.kind in ("all", "any") and (self.tests or self.words) and not self.is_untested
        lead = (
            ("Yes. " if self.chosen else "No. ") if is_tested and not self._leaves_a_figure_unjudged else ""
        )
        tested = ["state" if each.field == "up" and row["state"] else each.field for each in self.tests]
        fields = [name for name in [*tested, *self.shown] if name not in self.topic.label.split()]
        fields = ["value", "limit"] if self.topic.name == "sensors" else fields
        fields += ["last_seen"] * (row["state"] == "disconnected" and "state" in fields)
        at = f" at {row['site']}" if row["site"] and "site" not in self.topic.label else ""
        lacking = "".join(f"No system gives its {spoken(name)[0]}. " for name in self.lacking[:1])
        shown = all_told(row, (name for name in fields if name != "site")) or all_told(
            row, (name for name in self.topic.columns.split() if name != "site")
        )
        return f"{lead}{lacking}{self.label(row)}{at}: {shown}."


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _during(query: Query, topic: Topic) -> str:
    if not topic.has_history or not (query.since or topic.name in ("changes", "events", "logins")):
        return ""
    if not (query.since and query.until):
        return " in the last 24 hours" if not query.since else f" since {clock(query.since)}"
    if query.until - query.since <= _JUST_NOW:
        return f" at {clock(query.since)}"
    return f" from {clock(query.since)} to {clock(query.until)}"


async def list_rows(reading: Reading) -> tuple[AnswerDraft, list[str]]:
    """Also gives the words that stand in no row. Raises CannotAnswerError."""
    query, subjects, now = reading.query, reading.subjects, reading.case.ticket.received_at
    topic = TOPICS[query.table or "devices"]
    is_past = query.until is not None and query.until < now - _JUST_NOW
    if is_past and not topic.has_history:
        raise await _no_record(reading, topic)
    place = subjects.place
    if topic.name == "clients":  # those of a switch are already all that are behind it
        query.where = [each for each in query.where if each.field != "above"]
    if subjects.equipment and any(each.field in ("above", "site") and each.op == "=" for each in query.where):
        sites = list(dict.fromkeys(filter(None, (device.site for device in subjects.equipment))))
        reading = replace(reading, subjects=Subjects(sites=sites))
    found = await topic.rows(reading)
    if not (found.answers or found.rows):
        why = found.missing[0] if found.missing else "No enabled system has them."
        raise CannotAnswerError(f"The {topic.name}{place} could not be read. {why}", FIX_THE_GAPS)
    if topic.name not in ("devices", "subscribers"):
        await reading.with_devices(found.rows)
    listing = _Listing(reading, topic, found, place + _during(query, topic))
    listing.order()
    if "account" in f"{topic.label} {topic.columns}":
        await joins.name_the_accounts(reading, listing.chosen)
    reply = _reply(listing, is_past=is_past)
    if topic.name == "changes" and not listing.chosen:
        await _add_the_last_change(reading, reply)
    return reply, listing.strays


def _reply(listing: _Listing, *, is_past: bool) -> AnswerDraft:
    query, topic, found = listing.query, listing.topic, listing.found
    rows = listing.meant if query.kind == "all" or len(listing.meant) == 1 else listing.chosen
    title = f"{plural(2, listing.noun)[2:]}{listing.place}"
    title += f" that {listing.predicate()}" if rows is listing.chosen and listing.predicate() else ""
    what, title = title, _capitalised(title)
    columns = [*topic.label.split(), *listing.shown, *topic.columns.split()]
    tables = [table_of(title, rows, columns, (answer.header for answer in found.answers))]
    if query.group_by:
        tables.insert(
            0,
            table_of(
                f"{title}, by {query.group_by}",
                listing.groups(),
                [query.group_by, "count"],
                (a.header for a in found.answers),
            ),
        )
    proved = [
        *topic.label.split(),
        *(each.field for each in listing.tests),
        *(listing.shown or topic.columns.split()[:2]),
        "state",
    ]
    claims = [claim for row in rows[:_MAX_PROVED] for claim in row.claims(proved)]
    # A total of all kinds would read as one of the kind that was asked for.
    claims += found.claims[:2] if not claims or (len(rows) != 1 and not listing.narrowing) else []
    is_empty = bool(listing.subjects.equipment) and not listing.meant
    order = (
        f", {'highest' if query.descending else 'lowest'} {spoken(query.order_by)[0]} first"
        if query.order_by
        else ""
    )
    asked = (
        f"the {', '.join(dict.fromkeys(spoken(name)[0] for name in query.columns))} of "
        if query.columns and not order
        else ""
    )
    is_selective = (
        listing.tests
        or query.order_by
        or listing.subjects.equipment
        or topic.name in ("devices", "pools", "backhauls", "alerts")
    )
    unwell = [row for row in rows if is_selective and not is_past and topic.is_unwell(row)]
    return AnswerDraft(
        summary=listing.summary()
        + listing.what_it_lacks()
        + (f" But there may be some: {found.missing[0]}" if listing.may_have_missed_all else ""),
        reading=f"{'a count of ' * (query.kind == 'count')}{asked}{what}{order}",
        tables=tables,
        claims=claims,
        doubts=list(dict.fromkeys([*found.missing, *_doubts(listing)])),
        lacking=[listing.noun] if is_empty and topic.name not in ("changes", "alerts") else listing.lacking,
        unwell=list(
            dict.fromkeys(
                str(row["account"] or row["site"] or row["device"] or row["name"]) for row in unwell
            )
        ),
    )


def _doubts(listing: _Listing) -> list[str]:
    query, topic, found = listing.query, listing.topic, listing.found
    unknown = [
        f"{plural(count, 'row')} with no {spoken(each.field)[0]} could not be judged."
        for each in listing.tests
        if (
            each.field in ("up", "load_pct", "overdue", "uptime_s")
            or (listing.is_untested and each.op in _COMPARISONS)
        )
        and (count := sum(not isinstance(row[each.field], int | float) for row in listing.meant))
    ]
    unknown += [
        f"No row gives its {spoken(each.field)[0]}, so none was left out for that."
        for each in listing.unjudged
    ]
    unknown += [f"No system gives the {spoken(name)[0]} that was asked for." for name in listing.lacking[:1]]
    if found.rows[1:] and (unheld := [word for word in listing.not_found if word in listing.words]):
        unknown.append(f"No row holds {some_of(unheld, 4)}, and a system may write it in another way.")
    if query.group_by and query.order_by and not query.descending:
        unknown.append(f"A {spoken(query.group_by)[0]} that has none is not listed.")
    if (
        query.group_by
        and (count := sum(row[query.group_by] is None for row in listing.chosen)) > len(listing.chosen) / 2
    ):
        unknown.append(f"Of {plural(count, 'row')}, no system gives the {spoken(query.group_by)[0]}.")
    if query.order_by == "clients" and Condition(field="kind", value="switch") in query.where:
        unknown.append("A switch counts only its wired clients.")
    if topic.name == "sessions" and not query.since and Condition(field="up", value=False) in listing.tests:
        unknown.append("Only the sessions that are open were read.")
    if query.since and not (topic.has_history or "days_left" in query.columns):
        unknown.append(f"The {topic.name} are as they are now: no record shows them at an earlier time.")
    if listing.has_nothing_to_judge:
        unknown.append(
            f"No system gave any {listing.noun}{listing.place}, and that may be for lack of records."
        )
    return unknown


async def _add_the_last_change(reading: Reading, reply: AnswerDraft) -> None:
    until = reading.query.since or reading.case.ticket.received_at - timedelta(days=1)
    earlier = replace(
        reading, query=reading.query.model_copy(update={"since": until - LONG_AGO, "until": until})
    )
    reply.summary = (
        f"Nothing changed, by the records. {reply.summary}"
        if reply.summary.startswith("There") and not reply.doubts
        else reply.summary
    )
    for row in [each for each in (await joins.changes(earlier)).rows if each["time"]][:1]:
        hours = (reading.case.ticket.received_at - datetime.fromisoformat(row["time"])).total_seconds() / 3600
        reply.summary += f" The last one before was {hours:.0f} h ago, on {row['device']}: {row['change']}."
        reply.claims += row.claims(["device", "message", "target"])


async def _no_record(reading: Reading, topic: Topic) -> CannotAnswerError:
    """What is read from a device shows only the present. Its events may say something of that time."""
    since, until = reading.query.since, reading.query.until
    assert since and until
    wider = Query(table="events", since=since - timedelta(hours=1), until=until + timedelta(hours=1))
    events = await joins.events(replace(reading, query=wider)) if reading.subjects.names else Rows()
    tables = (
        [table_of("Events around that time", events.rows, ["time", "device", "message"])]
        if events.rows
        else []
    )
    summary = f"There is no record of the {topic.name}{reading.subjects.place} at {clock(since)}: "
    summary += "the systems show only the present."
    summary += f" The log has {plural(len(events.rows), 'event')} around then." if events.answers else ""
    return CannotAnswerError(summary, "Ask for the events or the alerts of that time.", tables)
