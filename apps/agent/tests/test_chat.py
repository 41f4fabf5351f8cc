import json

import pytest

from support.agents import everything_on_disk, state_dir
from support.cli import Terminal, run


@pytest.mark.slow
def test_a_chat_goes_on_with_a_demo_and_keeps_a_redacted_history():
    run("demo")
    terminal = Terminal("chat", "last")
    terminal.read_until("? ")
    terminal.type("and why? my password is hunter2secret")
    assert terminal.read_until("E12").count("sw-2 is down") >= 1
    terminal.type("exit")
    assert terminal.read_until().count("sw-2 is down, and") == 2
    assert terminal.process.returncode == 0
    assert "hunter2secret" not in everything_on_disk()

    again = Terminal("chat", "last", "--json")
    again.read_until("Ctrl-D leaves.\r\n")
    again.type("\x1b[A")
    again.type("exit")
    assert '"question": "and why? my password is [masked-' in again.read_until()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_piped_chat_answers_each_line(encoding):
    done = run("chat", "--json", stdin="what is wrong?\r\n\r\nand now?\n".encode(encoding))
    first, end = json.JSONDecoder().raw_decode(done.stdout)
    assert [first["question"], json.loads(done.stdout[end:])["question"]] == ["what is wrong?", "and now?"]


def test_no_part_of_an_overlong_line_is_asked():
    done = run("chat", "--json", stdin=b"why " * 500_000)
    assert (done.returncode, done.stdout, "characters at most" in done.stderr) == (2, "", True)


@pytest.mark.slow
def test_the_history_hides_a_name_that_only_an_earlier_question_labelled():
    run("diagnose", "Customer: Kalo Mirven\nNo internet", "--backend", "playbook")
    terminal = Terminal("chat", "last", "--backend", "playbook")
    terminal.read_until("Ctrl-D leaves.\r\n")
    terminal.type("is Kalo Mirven back?")
    terminal.type("exit")
    terminal.read_until()
    assert (state_dir() / "chat_history").read_text().startswith("is [person-")
