"""The playbooks on eval/tickets.yaml, or on eval/questions.yaml. Exits 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

from netops_agent_build import load_settings
from netops_agent_build.logs import start_logging
from netops_eval.tickets import answer_to, load_tickets, mark_ticket

EVAL = Path(__file__).parents[1] / "eval"
TARGET = 0.9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="tickets whose id holds this")
    parser.add_argument("--all", action="store_true", help="also print the right answers")
    parser.add_argument("--questions", action="store_true", help="the questions, and not the complaints")
    options = parser.parse_args()
    file = EVAL / ("questions.yaml" if options.questions else "tickets.yaml")
    tickets = [ticket for ticket in load_tickets(file) if options.only in ticket.id]
    if not tickets:
        parser.error(f"--only: no ticket's id holds '{options.only}'.")

    marks = []
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        os.environ["TZ"] = "UTC"  # as the tickets' times are
        time.tzset()
        settings = load_settings(overrides={"llm": {"backend": "playbook"}})
        start_logging(settings)
        for ticket in tickets:
            diagnosis = answer_to(ticket, settings)
            marks.append(mark := mark_ticket(ticket, diagnosis))
            if options.all or not mark.right:
                verdict = "right" if mark.right else "FALSE ALL-CLEAR" if mark.false_all_clear else "WRONG"
                print(f"{ticket.id}: {verdict}, {diagnosis.status}, {diagnosis.confidence}")
                print(f"  expected: {ticket.expect}\n  answer: {diagnosis.summary}", flush=True)

    right, at_high = sum(each.right for each in marks), sum(each.wrong_at_high for each in marks)
    all_clears = sum(each.false_all_clear for each in marks)
    print(f"right: {right} of {len(marks)}; wrong at high: {at_high}; false all-clears: {all_clears}")
    return int(right < TARGET * len(marks) or at_high > 0 or all_clears > 0)


if __name__ == "__main__":
    sys.exit(main())
