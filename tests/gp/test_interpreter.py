import math
import random

import numpy as np
import pytest
from hypothesis import given

import gp.interpreter
from gp.interpreter import Interpreter
from gp.language import MAX_DEPTH, Language, Sense
from gp.primitives import CORE
from gp.reader import read
from tests.gp.programs import (
    AWKWARD,
    LANGUAGE,
    RAW,
    finite,
    quick,
    random_program,
    run_plainly,
    seeds,
)

pytestmark = pytest.mark.filterwarnings("error")
OUTPUTS = ("drive", "turn", "halt", "value")


def uniform(identity, purpose):
    return ((identity + 1) * 0.7548776662 + purpose * 0.5698402910) % 1


def random_senses(rng, count):
    usual = rng.normal(0, 100, (len(RAW), count))
    awkward = rng.choice([*AWKWARD, math.nan, math.inf], usual.shape)
    return dict(zip(RAW, np.where(rng.random(usual.shape) < 0.25, awkward, usual), strict=True))


def run(interpreter, program_of_row, senses, rows):
    """The results for some of the rows, shape [output, row]."""
    interpreter.bind(program_of_row[rows])
    results = interpreter.run(lambda name: senses[name][rows], lambda at, why: uniform(rows[at], why))
    assert set(results) == interpreter.channels | {"value"}
    return np.array([results.get(name, np.full(len(rows), math.nan)) for name in OUTPUTS])


def assert_same_bits(actual, expected):
    np.testing.assert_array_equal(actual, expected)
    np.testing.assert_array_equal(np.signbit(actual), np.signbit(expected))


def once(text, **senses):
    interpreter = Interpreter([read(text, LANGUAGE)], LANGUAGE, value=True)
    interpreter.bind(np.zeros(1, dtype=int))
    results = interpreter.run(lambda name: np.array([senses[name]], dtype=float), uniform)
    return {name: result.item() for name, result in results.items() if not np.isnan(result)}


@quick
@given(seeds)
def test_agrees_with_a_plain_recursive_interpreter(seed):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    programs = [random_program(rng, rng.randint(0, 6)) for _ in range(12)]
    program_of_row, senses = numbers.integers(12, size=50), random_senses(numbers, 50)
    expected = []
    for row, program in enumerate(program_of_row):
        own = {name: values[row] for name, values in senses.items()}
        value, wishes = run_plainly(programs[program], own, lambda why, row=row: uniform(row, why))
        expected.append([(wishes | {"value": finite(value)}).get(name, math.nan) for name in OUTPUTS])
    actual = run(Interpreter(programs, LANGUAGE, value=True), program_of_row, senses, np.arange(50))
    assert_same_bits(actual.T, expected)


@pytest.mark.parametrize(("count", "rows"), [(100, 1600), (4, 2800), (2, 5000)])
def test_a_row_does_not_depend_on_the_batch(count, rows, monkeypatch):
    rng, numbers = random.Random(count), np.random.default_rng(count)
    programs = [("+", *random_program(rng, 6), *random_program(rng, 6)) for _ in range(count)]
    program_of_row, senses = numbers.integers(count, size=rows), random_senses(numbers, rows)
    interpreter = Interpreter(programs, LANGUAGE, value=True)
    whole = run(interpreter, program_of_row, senses, np.arange(rows))
    for left in (rows, rows // 2, 100, 7, 1, 0, rows):
        kept = numbers.permutation(rows)[:left]
        assert_same_bits(run(interpreter, program_of_row, senses, kept), whole[:, kept])
    for row in range(20):
        alone = Interpreter([programs[program_of_row[row]]], LANGUAGE, value=True)
        assert_same_bits(run(alone, 0 * program_of_row, senses, np.array([row])), whole[:, [row]])
    monkeypatch.setattr(gp.interpreter, "PASS_SIZE", 5000)
    assert_same_bits(run(interpreter, program_of_row, senses, np.arange(rows)), whole)


@pytest.mark.parametrize("word", [word for word in CORE if word.arity], ids=lambda word: word.name)
def test_folding_a_constant_changes_no_bit(word):
    numbers = np.random.default_rng(0)
    names = RAW[: word.arity]
    senses = {name: numbers.choice([*AWKWARD, *numbers.normal(0, 1, 8)], 500) for name in names}
    rows = np.arange(500)
    folded = [(word.name, *(senses[name][row].item() for name in names)) for row in rows]
    assert_same_bits(
        run(Interpreter(folded, LANGUAGE, value=True), rows, {}, rows),
        run(Interpreter([(word.name, *names)], LANGUAGE, value=True), 0 * rows, senses, rows),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(turnRight (back a))", {"drive": -2, "turn": 2, "value": 2}),
        ("(ahead (+ 1 (ahead 5)))", {"drive": 5, "value": 6}),
        ("(iflessthan a 3 (ahead 1) (turnRight 9))", {"drive": 1, "value": 1}),
        ("(iflessthan a 2 (ahead 1) (turnRight 9))", {"turn": 9, "value": 9}),
        ("(+ (ahead 1) (sequence (execute) (turnRight 9)))", {"drive": 1, "value": 10}),
        ("(sequence (iflessthan a 0 (execute) 0) (turnRight 9))", {"turn": 9, "value": 9}),
        ("(sequence (ahead 4) (stop))", {"drive": 4, "turn": 0, "halt": 1, "value": 0}),
        ("(sequence (ahead (* a 1e308)) (ahead 7))", {"drive": 0, "value": 7}),
        ("(ahead (+ 1 (/ a 0)))", {"drive": 1, "value": 1}),
        ("(face 365)", {"turn": -3, "value": 365}),
    ],
)
def test_the_rules_of_the_language(text, expected):
    assert once(text, a=2, x=10) == expected


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("sin", lambda x: math.sin(math.radians(x))),
        ("cos", lambda x: math.cos(math.radians(x))),
        ("asin", lambda x: math.degrees(math.asin(max(-1, min(1, x))))),
        ("sqrt", lambda x: math.sqrt(abs(x))),
        ("wrap", lambda x: math.remainder(x, 360)),
        ("sign", lambda x: (x > 0) - (x < 0)),
        ("atan2 -3", lambda y: math.degrees(math.atan2(-3, y))),
    ],
)
def test_functions_mean_what_they_say(name, meaning):
    for x in (0, 0.3, -1, 30, 90, -90, 179.999, 180, 181, 270, 360, -725.5, 1e6):
        assert once(f"({name} a)", a=x)["value"] == pytest.approx(meaning(x), abs=1e-12)


@pytest.mark.parametrize(("limit", "expected"), [(3, {0, 1, 2, 3}), (-2.5, {0, -1, -2}), (0.4, {0})])
def test_random_gives_whole_numbers_up_to_its_limit(limit, expected):
    interpreter = Interpreter([("random", float(limit))], LANGUAGE, value=True)
    interpreter.bind(np.zeros(100, dtype=int))
    assert set(interpreter.run({}.__getitem__, uniform)["value"]) == expected


def test_only_senses_that_matter_to_the_bound_programs_are_read():
    texts = ["(sequence b (ahead gap))", "(iflessthan 1 2 (ahead currentTime) (turnRight b))"]
    interpreter = Interpreter([read(text, LANGUAGE) for text in texts], LANGUAGE)
    assert (interpreter.senses, interpreter.channels) == ({"a", "x", "currentTime"}, {"drive"})
    interpreter.bind(np.array([1, 1]))
    wishes = interpreter.run({"currentTime": np.array([4.0, 5.0])}.__getitem__, uniform)
    interpreter.run({"currentTime": np.zeros(2)}.__getitem__, uniform)
    assert wishes["drive"].tolist() == [4, 5]


@pytest.mark.parametrize("programs", [[], [("a",)]])
def test_programs_without_wishes(programs):
    interpreter = Interpreter(programs, LANGUAGE)
    interpreter.bind(np.zeros(len(programs), dtype=int))
    assert interpreter.run({}.__getitem__, uniform) == {}


def test_the_deepest_program_runs():
    text = "(iflessthan a 0 (turnRight 1) " * (MAX_DEPTH - 1) + "(ahead a)" + ")" * (MAX_DEPTH - 1)
    assert once(text, a=3) == {"drive": 3, "value": 3}


def test_a_formula_may_not_draw():
    with pytest.raises(ValueError, match="neither act nor draw"):
        Interpreter([("dice",)], Language([*CORE, Sense("dice", "", "(random 5)")]))
