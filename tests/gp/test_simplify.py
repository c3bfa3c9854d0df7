import pytest

from gp.language import Action, Language, Sense
from gp.primitives import CORE
from gp.printer import write
from gp.reader import read
from gp.simplify import simplify

LANGUAGE = Language([*CORE, Sense("x", ""), Sense("y", ""), Action("go", 1, "", {"go": "x"})])


@pytest.mark.parametrize(
    ("text", "simple"),
    [
        ("(+ x (* 2 (- 5 1)))", "(+ x 8)"),
        ("(iflessthan 1 2 (go x) (go y))", "(go x)"),
        ("(iflessthan x x 1 (/ y (/ 4 4)))", "y"),
        ("(iflessthan x y (abs -3) 3)", "3"),
        ("(sequence (max x x) (+ (/ 1 0) y))", "y"),
    ],
)
def test_dead_branches_go_and_constants_fold(text, simple):
    assert write(simplify(read(text, LANGUAGE), LANGUAGE), LANGUAGE) == simple


@pytest.mark.parametrize(
    "text",
    [
        "(sequence (go 1) x)",
        "(iflessthan (go 1) 2 x x)",
        "(min (random 5) (random 5))",
        "(- 0 x)",
        "(* 1e308 10)",
    ],
)
def test_wishes_draws_and_overflows_stay(text):
    program = read(text, LANGUAGE)
    assert simplify(program, LANGUAGE) == program
