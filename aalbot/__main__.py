"""`python -m aalbot`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # -m puts the working directory first, where a user's robot.py would shadow our package.
    if sys.path[0] == str(Path.cwd()) != str(Path(__file__).parents[1]):
        del sys.path[0]

    from aalbot.cli import main

    main(prog_name="aalbot")
