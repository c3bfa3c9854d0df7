import pytest

from aalbot import BadInput, config

TOY = 'task = "gp.regression:RegressionTask"\n'


def load(tmp_path, contents, **overrides):
    path = tmp_path / "mine é.toml"
    path.write_bytes(contents if isinstance(contents, bytes) else (TOY + contents).encode())
    return config.load(path, overrides, default_seed=5)[0]


def test_every_setting_is_filled_in_and_the_command_line_wins(tmp_path):
    loaded = load(tmp_path, "[breeding]\npopulation = 10\nelites = 1", **{"breeding.population": 12})
    assert (loaded["seed"], loaded["breeding"]["population"], loaded["breeding"]["elites"]) == (5, 12, 1)
    assert loaded["migration"]["rate"] == 0.05


def test_a_file_as_windows_saves_it_is_read(tmp_path):
    text = f"# é\n{TOY}demes = 3\n"
    assert load(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig")) == load(tmp_path, text.encode())


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("[breeding]\npopulaton = 5", 'breeding.populaton: unknown key. Did you mean "breeding.population"?'),
        ("population = 5", 'population: unknown key. Did you mean "breeding.population"?'),
        ("[migraton]\nrate = 0.1\nlag = 1", 'Did you mean "migration"?'),
        ("[breeding]\nmutation = 0.9", "breeding: crossover, mutation and reproduction must sum to 1"),
        ("demes = 0", "demes: should be greater than or equal to 1, but is 0"),
        ("minutes = nan", "minutes: should be"),
        ("migration = 3", "migration: should be a table"),
        ('[migration]\ntopology = "star"', "'ring', 'full', 'random' or 'none', but is 'star'"),
        ("demes = ", "not valid TOML"),
        ("demes = " + "[" * 5000, "nested too deeply"),
        ("demes = 2".encode("utf-16"), "Save it as UTF-8"),
        (b"#" * (config.MAX_BYTES + 1), "16 MB at most"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, contents, message):
    with pytest.raises(BadInput, match=r"mine é\.toml: ") as refusal:
        load(tmp_path, contents)
    assert message in str(refusal.value)


def test_a_bad_override_is_blamed_on_the_command_line(tmp_path):
    with pytest.raises(BadInput, match=r'command line: breding\.elites.*Did you mean "breeding\.elites"'):
        load(tmp_path, "", **{"breding.elites": 1})


def test_an_unknown_preset_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "movement"'):
        config.load("movment", {}, default_seed=1)


def test_presets_are_listed_with_descriptions():
    assert {"quick", "movement"} <= config.presets().keys()
    assert all(description and "=" not in description for description in config.presets().values())


@pytest.mark.parametrize(
    ("text", "value"),
    [("k=3", 3), ("k = 0.5", 0.5), ("k=ring", "ring"), ('k=["a"]', ["a"]), ("k=a=b", "a=b")],
)
def test_an_assignment_is_toml_or_a_bare_word(text, value):
    assert config.parse_assignment(text) == ("k", value)


def test_a_founder_comes_from_a_runs_best_and_the_command_line_still_wins(tmp_path):
    with pytest.raises(BadInput, match="no run that has a champion"):
        config.load("quick", {}, 1, founder=str(tmp_path))
    (tmp_path / "best.toml").write_text('movement = "(ahead 7)"')
    loaded, _ = config.load("quick", {"robot.gun": "neural"}, 1, founder=str(tmp_path))
    assert (loaded["founders"][0]["movement"], loaded["robot"]["gun"]) == ("(ahead 7)", "neural")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"fitness.opponents": ["Wals"]}, "Walls"),
        ({"founders": [{"movement": "(ahead curentTime)"}]}, "currentTime"),
    ],
)
def test_the_tank_tasks_complaints_are_bad_input(overrides, message):
    with pytest.raises(BadInput, match=message):
        config.load("quick", overrides, default_seed=1)
