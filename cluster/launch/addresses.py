"""HOST:PORT addresses, and whether anyone answers there."""

import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from cluster.errors import BadInput, Failure

DEFAULT_PORT = 6379
LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 3


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @classmethod
    def parse(cls, text: str) -> "Address":
        try:
            parts = urlsplit(f"//{text.strip()}")
            if not parts.hostname or parts.path or parts.port == 0 or ":" in parts.hostname:
                raise ValueError
            parts.hostname.encode("idna")
            return cls(parts.hostname, parts.port or DEFAULT_PORT)
        except ValueError:
            raise BadInput(
                f'"{text}" is no address. Write HOST:PORT, such as {LOOPBACK}:{DEFAULT_PORT}.'
            ) from None

    def resolved(self) -> "Address":
        try:
            return Address(socket.gethostbyname(self.host), self.port)
        except OSError as error:
            raise Failure(f'Cannot find the host "{self.host}": {error.strerror}.') from None

    def own_ip(self) -> str:
        """The address by which this one sees us. Ray would try a dead address for over 40 s."""
        try:
            with socket.create_connection(self, timeout=_CONNECT_SECONDS) as connection:
                return connection.getsockname()[0]
        except OSError as error:
            raise Failure(f"No cluster answers at {self}: {error.strerror or error}.") from None

    def check_free(self) -> None:
        if self.host == "0.0.0.0":
            raise BadInput("Give the address by which workers reach this machine, not 0.0.0.0.")
        try:
            socket.create_server(self).close()
        except OSError as error:
            raise BadInput(f"Cannot listen on {self}: {str(error.strerror).partition(' (')[0]}.") from None
