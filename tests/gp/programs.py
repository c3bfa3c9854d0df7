"""A small language, random programs in it, and a plain recursive interpreter to compare with."""

import math

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

from gp.language import Action, Form, Function, Language, Sense
from gp.primitives import CORE, CORE_SPELLINGS
from gp.reader import read

RAW = ("a", "b", "x", "currentTime")
LANGUAGE = Language(
    [
        *CORE,
        *(Sense(name, "") for name in RAW),
        Sense("gap", "", "(abs (- a x))"),
        Sense("nearer", "", "(iflessthan gap b gap (* pi b))"),
        Action("ahead", 1, "", {"drive": "x"}),
        Action("back", 1, "", {"drive": "(neg x)"}),
        Action("turnRight", 1, "", {"turn": "x"}),
        Action("face", 1, "", {"turn": "(wrap (- x gap))"}),
        Action("stop", 0, "", {"drive": "0", "turn": "0", "halt": "1"}),
    ],
    CORE_SPELLINGS,
)
AWKWARD = [0.0, -0.0, 1.0, -1.0, 3.0, 0.5, 180.0, 1e308, -1e308, 5e-324]

quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)
seeds = st.integers(0, 2**32)


def random_program(rng, depth):
    words = list(LANGUAGE.primitives.values())
    if depth == 0 or rng.random() < 0.15:
        if rng.random() < 0.3:
            return (rng.choice([*AWKWARD, rng.gauss(0, 100)]),)
        return (rng.choice([word.name for word in words if not word.arity] + list(RAW)),)
    favoured = [word for word in words if isinstance(word, Form | Action)]
    word = rng.choice([word for word in words + 2 * favoured if word.arity])
    return (word.name, *(token for _ in range(word.arity) for token in random_program(rng, depth - 1)))


def compute(name, *arguments):
    out = np.empty(1)
    with np.errstate(all="ignore"):
        LANGUAGE.primitives[name].compute(*(np.array([float(x)]) for x in arguments), out=out)
    return out.item()


def finite(value):
    return value if math.isfinite(value) else 0.0


def run_plainly(program, senses, uniform_for, x=None):
    """The value, and the first wish on each channel."""
    wishes, position, closed = {}, 0, False

    def skip():
        nonlocal position
        position += 1
        for _ in range(LANGUAGE.arity(program[position - 1])):
            skip()

    def formula(text, x=None):
        return run_plainly(read(text, LANGUAGE), senses, None, x)[0]

    def evaluate():
        nonlocal position, closed
        here, token = position, program[position]
        position += 1
        if not isinstance(token, str):
            return token
        if token == "x" and x is not None:
            return x
        word = LANGUAGE.primitives[token]
        if isinstance(word, Sense):
            return formula(word.formula) if word.formula else float(senses[token])
        if token == "iflessthan":
            if evaluate() < evaluate():
                value = evaluate()
                skip()
                return value
            skip()
            return evaluate()
        arguments = [evaluate() for _ in range(word.arity)]
        if isinstance(word, Function):
            return compute(token, *arguments)
        value = arguments[-1] if arguments else 0.0
        if token == "random":
            choices = float(np.floor(abs(value))) + 1
            return math.copysign(np.floor(choices * uniform_for(here)), value)
        closed |= token == "execute"
        if isinstance(word, Action) and not closed:
            for channel, text in word.wishes.items():
                wishes.setdefault(channel, finite(formula(text, value)))
        return value

    return evaluate(), wishes
