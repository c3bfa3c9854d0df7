"""Token files. A token travels only as a file that its owner alone can read."""

import secrets
from pathlib import Path

from cluster.errors import BadInput
from cluster.storage.files import write_atomically

_SHORTEST, _LONGEST = 16, 4096


def write_new_token(path: Path) -> Path:
    write_atomically(path, secrets.token_hex(32).encode(), mode=0o600)
    return path


def copy_token(source: Path, target: Path) -> Path:
    """The copy is private, and free of the line end or byte-order mark that an editor may have added."""
    try:
        with source.open(encoding="utf-8-sig", errors="replace") as file:
            token = file.read(_LONGEST + 1).strip()
    except OSError as error:
        raise BadInput(
            f"Cannot read a token from {source}: {error.strerror}. "
            "Copy the head's token file to this machine, and name it with --token-file."
        ) from None
    if not (_SHORTEST <= len(token) <= _LONGEST and token.isascii() and token.isprintable()):
        raise BadInput(f"{source} holds no token: that is one line of at least {_SHORTEST} ASCII characters.")
    write_atomically(target, token.encode(), mode=0o600)
    return target
