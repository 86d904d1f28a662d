import shlex
from importlib.metadata import version

import pytest

from pyrules.cli import main


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("check MUSCLE 17 --need 2 --faces 19,4,12", ["Muscle 17", "93.9%", "19, 4 and 12", "Success"]),
        ("check str 12 --bonus -2 --faces 20", ["Strength 12", "50%", "Critical failure"]),
        ("check muscle 15 --need 3", ["Impossible", "2 helpers"]),
        ("check muscle 25 --seed 1", [">99.9%"]),
        ("save mind control 9 --faces 10", ["mind control", "Wisdom 9", "45%", "Failure"]),
        ("save poison 9 --faces 9", ["toxins", "Constitution 9", "Success"]),
        ("contest 17/13 13 --faces 11,11,7,12", ["66.5%", "33.5%", "Round 2", "Side 2 wins"]),
        ("score 17", ["+2", "reads and writes"]),
        ("generate --faces 1,2,4,3,3,4,6,6,5,2,3,4,4,4,4,1,1,6", ["Wisdom 17 +2 (6, 6 and 5)", "Playable"]),
        ("roll 4d6 -L --faces 1,3,4,6", ["4d6kh3", "13 (3, 4 and 6, dropping 1)"]),
        ("roll '-1+d6 # axe' --faces 5", ["axe", "4 (5)"]),
        ("odds 2d6", ["mean 7", "7 16.7% 58.3%", "12 2.8% 2.8%"]),
    ],
)
def test_plain_output(cli, command, phrases):
    output = " ".join(cli.text(*shlex.split(command)).split())
    assert [phrase for phrase in phrases if phrase not in output] == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("", "required"),
        ("chek str 12", "Did you mean “check”"),
        ("check strenght 12", "Did you mean “strength”"),
        ("check muscle", "score"),
        ("check muscle twelve", "0 to 25"),
        ("check muscle 12 --helpers 12", "0 to 11"),
        ("check muscle 12 --seed 1 --faces 3", "not allowed with"),
        ("check muscle 12 --faces 3,4", "takes 1 die, but you gave 2"),
        ("check muscle 12 --need 2 --faces 3", "Nothing is rolled"),
        ("check muscle 12 --faces x", "No die shows"),
        ("save fear 9 --helpers 1", "--helpers"),
        ("contest 14 14 --faces 6,6", "at least 4 dice"),
        ("contest 14 14 --faces 6,5,4", "takes 2 dice"),
        ("contest 14/ 14", "missing"),
        ("score -1", "0 to 25"),
        ("score 9 'two\nlines'", "two lines"),
        ("generate --count 101", "1 to 100"),
        ("odds 1000d1000", "too long"),
        ("score 9 --rules missing.toml", "missing.toml: cannot be read"),
    ],
)
def test_bad_input_exits_2_with_a_one_line_reason(cli, command, reason):
    assert reason in cli.refusal(*shlex.split(command))


@pytest.mark.parametrize("command", ["check muscle 25", "contest 9 9 9 9 9 9", "generate", "roll 20d6"])
def test_a_seed_repeats_the_dice(cli, command):
    first, again, other = (cli.text(*command.split(), "--seed", seed) for seed in ("ogre", "ogre", "troll"))
    assert first == again != other


def test_rules_come_from_the_file(cli, rules_file):
    path = rules_file("checks.modifier_on_checks = true")
    assert cli.json("check", "str", 16, "--rules", path)["target"] == 18


def test_a_mistake_in_the_rules_names_the_file_and_key(cli, rules_file):
    path = rules_file("checks.extra_dise = 'all'")
    assert f"{path}: checks.extra_dise" in cli.refusal("score", 9, "--rules", path)


@pytest.mark.parametrize("command", ["check", "save", "contest", "score", "generate", "roll", "odds", "sheet"])
def test_each_command_has_help(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert "--rules FILE" in capsys.readouterr().out


def test_a_value_that_starts_with_a_hyphen_arrives_as_typed(cli):
    assert cli.text("roll", "20d6", "--seed", "-5") == cli.text("roll", "20d6", "--seed=-5")
    assert cli.json("roll", "-1+d6", "#", "at", "-2")["label"] == "at -2"


def test_a_refusal_passes_on_no_control_characters(cli):
    assert cli.refusal("check", "\x1b[2J", 9).isprintable()
    assert cli.refusal("sheet", "\x1b[2J.json").isprintable()


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"pyrules {version('pyrules')}\n"
