"""Spares the matrix, which builds an agent for each cell, a cost that an application pays once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

_FOLDER = os.path.dirname(__file__)
# Google's SDK reads a bundle as well as a folder, and a bundle may not be empty.
_NEXT_TO_NONE = {
    "SSL_CERT_DIR": _FOLDER,
    "SSL_CERT_FILE": os.path.join(_FOLDER, "nobody.pem"),
}


class Certificates:
    """A new HTTP client reads the system's certificates, which takes half of a cell's time.

    A path speaks only plain HTTP, to relay. The first build still reads them, and so
    does any client that is made during a run, since those are the ones that are timed.
    """

    def __init__(self) -> None:
        self._loaded = False

    @contextmanager
    def loaded_once(self) -> Iterator[None]:
        if self._loaded:
            os.environ.update(_NEXT_TO_NONE)
        self._loaded = True
        try:
            yield
        finally:
            for name in _NEXT_TO_NONE:
                os.environ.pop(name, None)
