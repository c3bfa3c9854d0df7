"""One turn of Robocode, for every battle of a batch."""

from sim.energy import announce_deaths
from sim.events import Events
from sim.flight import move_bullets
from sim.guns import fire_guns
from sim.order import Order
from sim.radar import scan
from sim.steps import step_tanks
from sim.world import World


def play_turn(world: World, order: Order) -> None:
    """Carry out the tanks' standing orders, and leave what happened in `world.events`."""
    world.time += 1
    world.events = Events()
    fire_guns(world)
    move_bullets(world, order)
    before, offsets = step_tanks(world, order)
    scan(world, before, offsets)
    announce_deaths(world)
    world.inactive_turns += 1
