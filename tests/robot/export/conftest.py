from tests.sim.link.conftest import installation  # noqa: F401
