import pytest

from netops_agent.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    def command(*arguments, env=None):
        monkeypatch.setattr("sys.argv", ["netops-agent", *arguments])
        for name, value in (env or {}).items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return command
