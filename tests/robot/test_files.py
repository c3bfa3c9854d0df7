import pytest

from robot.design import BUILT_IN
from robot.files import MAX_FILE_BYTES, BadRobot, built_in_robots, design_text, load_robot, parse_design
from robot.scripts.samples import SAMPLES


def test_keys_left_out_take_their_defaults():
    design = parse_design('movement = "(turnLeft (back currentTime))"')
    assert (design.format, design.radar, design.gun, design.selection) == (1, "spin", "on-scan", "nearest")


@pytest.mark.parametrize("name", [path.stem for path in BUILT_IN.glob("*.toml")])
def test_built_in_files_are_whole_and_read_back(name):
    design = load_robot(name)
    assert parse_design(design_text(design)) == design
    assert built_in_robots()[name].endswith(".")


def test_a_saved_robot_carries_what_it_took_from_the_shipped_one():
    text = design_text(parse_design('gun = "neural-angle"\nselection = "q-learning"'))
    assert all(key in text for key in ("q_values", "nets.angle", "angle_rate", "kill_reward"))
    assert "nets.position" not in text


def test_reads_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "mój czołg.toml"
    path.write_bytes(
        '\ufeff# mine\r\nmovement = """\r\n(AHEAD 5) ; go\r\n"""\r\ngun = " Linear"\r\n'.encode()
    )
    design = load_robot(str(path))
    assert design.gun == "linear"
    assert design.programs()["movement"] == ("ahead", 5.0)


def test_names_ignore_letter_case_and_the_sample_package():
    assert load_robot("sample.Walls") is load_robot("walls") is SAMPLES["Walls"]
    with pytest.raises(BadRobot, match='Did you mean "Walls"'):
        load_robot("Wals")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'movement = "(turnLeft (back curentTime))"',
            'movement, column 17: unknown name "curentTime". Did you mean',
        ),
        ('gun = "nueral"', 'gun: unknown module "nueral". Did you mean "neural"'),
        ('movment = "still"', 'unknown key "movment". Did you mean "movement"'),
        ("[neural]\nhistroy = 3", 'Did you mean "history"'),
        ('radar = "(ahead 1)"', 'unknown name "ahead"'),
        ("format = 2\nwings = 2", "reads format 1"),
        ("movement = 3", "should be a valid string"),
        ("movement = still", "not valid TOML"),
        ("", "empty"),
        ("[learned]\nnets.angle = [1, 2]", "learned.nets.angle has 2 numbers"),
        ("[learned]\nq_values = [nan]", "learned.q_values"),
    ],
)
def test_an_error_names_the_cause(text, message):
    with pytest.raises(BadRobot, match=r"^my-tank\.toml: .*" + message):
        parse_design(text, "my-tank.toml")


def test_refuses_a_file_past_the_limit(tmp_path):
    (tmp_path / "big.toml").write_bytes(b"#" * (MAX_FILE_BYTES + 1))
    with pytest.raises(BadRobot, match="8 MB at most"):
        load_robot(tmp_path / "big.toml")
