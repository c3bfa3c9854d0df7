"""The shell commands of a page of the manual, as one script."""

import re
import shlex

_BLOCK = re.compile(r"(?:[Ss]ave this as `(.+?)`[^`]*)?^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def steps(page):
    """Each command, and for each file that the reader is told to save a command that writes it."""
    for name, language, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            yield f"printf %s {shlex.quote(text)} > {shlex.quote(name)}"
        elif language == "sh":
            yield from (line for line in text.replace("\\\n", "").splitlines() if line.strip())
        elif language == "console":
            yield from (line[2:] for line in text.splitlines() if line.startswith("$ "))


def script(commands):
    return "\n".join(["set -euo pipefail -v", *commands])
