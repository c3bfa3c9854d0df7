import click
import pytest
from click.testing import CliRunner

from aalbot.cli import main


def commands(group, path=()):
    yield path
    for name in group.list_commands(None) if isinstance(group, click.Group) else ():
        yield from commands(group.get_command(None, name), (*path, name))


def test_every_command_has_an_example():
    for path in commands(main):
        help_text = CliRunner().invoke(main, [*path, "--help"]).output
        assert f"aalbot {' '.join(path)}".strip() in help_text.partition("Example")[2], path


@pytest.mark.parametrize("command", [(), ("evolve",), ("cluster", "start")])
def test_help_imports_nothing_heavy(machine, command):
    machine.env["PYTHONPROFILEIMPORTTIME"] = "1"
    imported = {
        line.rpartition("|")[2].strip() for line in machine.run(*command, "--help").stderr.splitlines()
    }
    assert "click" in imported
    assert not imported & {"numpy", "pydantic", "ray"}
