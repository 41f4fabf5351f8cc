"""What `show | compare` prints, as the commands that would make that change."""

import re

SAME_LINE = "\v"
"""Between two commands that come from one line."""
_HEADER = re.compile(r"\[edit ?([^]]*)\]")
_CHANGED = re.compile(r"^[-+!] .*[;{}]", re.MULTILINE)


def as_commands(text: str) -> str:
    """Every line keeps its number. Any other text is left as it is."""
    if not _CHANGED.search(text):
        return text
    place, found = [""], []
    deleted_from: int | None = None
    follows_a_term = False
    for line in text.split("\n"):
        sign, body = line[:1], line[1:].partition(" ## ")[0].strip()
        if header := _HEADER.fullmatch(line.strip()):
            place, deleted_from, follows_a_term = [header[1]], None, False
            found.append("")
        elif sign in "+-! " and body.endswith((";", "{", "}")):
            mark, _, rest = (
                body.partition(": ") if body.startswith(("inactive:", "active:")) else ("", "", body)
            )
            path = " ".join([*place, rest.removesuffix("{ ... }").rstrip("{; ")])
            commands = []
            if body == "}":
                del place[max(1, len(place) - 1) :]
                deleted_from = None if deleted_from == len(place) else deleted_from
            elif sign == "-" and deleted_from is None:
                commands.append(f"top delete {path}")
                deleted_from = len(place) if body.endswith("{") else None
            elif sign == "!" and not mark:  # it has moved, and the difference does not say from where
                commands.append(f"move {path}")
            elif sign in "+!":
                commands += [f"top set {path}"] if sign == "+" and body.endswith(";") else []
                commands += [f"top {'activate' if mark == 'active' else 'inactive'} {path}"] if mark else []
                commands += [f"top keep {' '.join(place)}"] if mark == "inactive" else []
            if sign == " " and rest.startswith("term ") and follows_a_term:
                commands.append(f"move a new term before {path}")
            follows_a_term = sign == "+" and (follows_a_term or rest.startswith("term "))
            place += [rest.rstrip("{ ")] if body.endswith("{") else []
            found.append(SAME_LINE.join(commands))
        else:
            found.append(line)
    return "\n".join(found)
