import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gp.language import MAX_DEPTH, MAX_SIZE
from gp.printer import WIDTH, indent, write
from gp.reader import MAX_LENGTH, ProgramError, read
from tests.gp.programs import LANGUAGE, quick, random_program, seeds


@quick
@given(seeds, st.floats(allow_nan=False, allow_infinity=False))
def test_printed_programs_read_back_bit_for_bit(seed, constant):
    program = ("+", constant, *random_program(random.Random(seed), 5))
    assert "\n" not in write(program, LANGUAGE)
    for printer in (write, indent):
        assert repr(read(printer(program, LANGUAGE), LANGUAGE)) == repr(program)


@quick
@given(seeds, st.text(max_size=3))
def test_damaged_text_is_read_or_refused_clearly(seed, noise):
    rng = random.Random(seed)
    text = indent(random_program(rng, 3), LANGUAGE)
    for _ in range(30):
        cut = rng.randint(0, len(text))
        damaged = text[:cut] + rng.choice([noise, *"();\n -.e9"]) + text[cut + rng.randint(0, 4) :]
        try:
            program = read(damaged, LANGUAGE)
        except ProgramError as error:
            assert re.fullmatch(r"(line \d+, )?column \d+: .+|the program is empty", str(error))
        else:
            assert read(write(program, LANGUAGE), LANGUAGE) == program


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("(Back ; why (not\n  (Div (CURRENTTIME) -.5e1))", ("back", "/", "currentTime", -5.0)),
        ("(- -1 +2.)", ("-", -1.0, 2.0)),
        ("(sequence stop (stop))", ("sequence", "stop", "stop")),
        ("(Ahead (Random (A))))", ("ahead", "random", "a")),
    ],
)
def test_reads(text, program):
    assert read(text, LANGUAGE) == program


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "(turnRight (back curentTime))",
            'column 18: unknown name "curentTime". Did you mean "currentTime"?',
        ),
        ("(ahead\n  (+ 1))", 'line 2, column 3: "+" takes 2 arguments, but has 1'),
        ("(ahead 1 2)", 'column 10: expected ")", since "ahead" takes 1 argument'),
        ("(ahead neg)", 'column 8: "neg" takes 1 argument. Write it as "(neg ...)"'),
        ("(ahead (neg 1)", 'column 1: this "(" is never closed'),
        ("(ahead 1)))", 'column 11: this ")" closes nothing'),
        ("(ahead 1)) (stop)", "column 12: the program has already ended"),
        ("(ahead (5))", 'column 9: expected a name after "("'),
        ("(ahead 1e999)", "column 8: this number is too large"),
        ("(ahead nan)", 'column 8: unknown name "nan"'),
        (" ; nothing", "the program is empty"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(ProgramError, match=f"^{re.escape(message)}"):
        read(text, LANGUAGE)


def test_limits():
    def nested(depth):
        return "(neg " * depth + "1" + ")" * depth

    assert write(read(nested(MAX_DEPTH), LANGUAGE), LANGUAGE) == nested(MAX_DEPTH)
    wide = "1"
    for _ in range(MAX_SIZE.bit_length()):
        wide = f"(+ {wide} {wide})"
    for text, cause in [
        (nested(MAX_DEPTH + 1), "deep"),
        (nested(100_000), "deep"),
        (wide, "nodes"),
        (" " * MAX_LENGTH + "1", "characters"),
    ]:
        with pytest.raises(ProgramError, match=cause):
            read(text, LANGUAGE)


def test_only_long_expressions_are_broken():
    long = "(+ currentTime " * 4 + "1))))"
    assert len(long) < WIDTH
    program = read(f"(sequence (stop) {long})", LANGUAGE)
    assert indent(program, LANGUAGE) == f"(sequence\n  (stop)\n  {long})"
