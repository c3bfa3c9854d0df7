"""Robocode's API, as steps of a script. An amount is a number or a formula. Angles are degrees."""

from collections.abc import Callable

import numpy as np

from robot.scripts.group import Group
from robot.scripts.script import Do, Formula, Steps, Until, Wait
from sim.angles import RADIANS_PER_DEGREE
from sim.arrays import Array
from sim.tanks import Tanks

Amount = float | Formula

_AMOUNTS = "distance_remaining", "turn_remaining", "gun_remaining", "radar_remaining"
STOP_VARIABLES = {"stopped": 1.0} | dict.fromkeys(_AMOUNTS, 0.0)
"""For scripts that stop and resume. A round begins in the stopped state."""

EXECUTE = Wait(Until.NEXT_TURN)


def _formula(amount: Amount) -> Formula:
    return amount if callable(amount) else lambda robot: amount


def _command(give: Callable[[Tanks, Array, Array | float], None], amount: Amount, unit: float = 1.0) -> Do:
    formula = _formula(amount)
    return Do(lambda robot: give(robot.tanks, robot.who, formula(robot) * unit))


def _flag(name: str) -> Do:
    return Do(lambda robot: getattr(robot.tanks, name).__setitem__(robot.who, True))


def let(variable: str, amount: Amount) -> Do:
    formula = _formula(amount)
    return Do(lambda robot: robot.__setitem__(variable, formula(robot)))


def set_ahead(distance: Amount) -> Do:
    return _command(Tanks.drive, distance)


def set_turn(angle: Amount) -> Do:
    return _command(Tanks.turn, angle, RADIANS_PER_DEGREE)


def set_turn_gun(angle: Amount) -> Do:
    return _command(Tanks.turn_gun, angle, RADIANS_PER_DEGREE)


def set_max_speed(speed: Amount) -> Do:
    return _command(Tanks.limit_speed, speed)


def set_max_turn(angle: Amount) -> Do:
    return _command(Tanks.limit_turn, angle, RADIANS_PER_DEGREE)


def adjust_gun_for_body() -> Do:
    return _flag("gun_for_body")


def ahead(distance: Amount) -> Steps:
    return set_ahead(distance), Wait(Until.DRIVEN)


def turn(angle: Amount) -> Steps:
    return set_turn(angle), Wait(Until.TURNED)


def turn_gun(angle: Amount) -> Steps:
    return set_turn_gun(angle), Wait(Until.GUN_TURNED)


def fire(power: Amount) -> Steps:
    formula = _formula(power)

    def order_shot(robot: Group) -> None:
        # Most calls find the gun hot, and do nothing.
        robot = robot.among(robot.gun_heat == 0)
        if robot.who.size:
            robot.tanks.fire(robot.who, formula(robot))
            robot.registers.shooters.append(robot.who)

    return Do(order_shot), EXECUTE


def scan() -> Steps:
    return _flag("wants_scan"), Wait(Until.NEXT_TURN, rescans=True)


def await_turn() -> Steps:
    """`waitFor` the end of the body's turn."""

    def awaiting(flag: bool) -> Do:
        return Do(lambda robot: robot.registers.awaits_turn.__setitem__(robot.who, flag))

    return awaiting(True), Wait(Until.TURNED), awaiting(False)


def stop() -> Steps:
    def save(robot: Group) -> None:
        for name in _AMOUNTS:
            remaining = getattr(robot.tanks, name)
            robot[name] = np.where(robot["stopped"], robot[name], remaining[robot.who])
            remaining[robot.who] = 0.0
        robot["stopped"] = True

    return Do(save), EXECUTE


def resume() -> Steps:
    def restore(robot: Group) -> None:
        for name in _AMOUNTS:
            remaining = getattr(robot.tanks, name)
            remaining[robot.who] = np.where(robot["stopped"], robot[name], remaining[robot.who])
        robot["stopped"] = False

    return Do(restore), EXECUTE
