"""Spares the matrix, which builds an agent for each cell, a cost that an application pays once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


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
            os.environ["SSL_CERT_DIR"] = os.path.dirname(__file__)  # it holds none
        self._loaded = True
        try:
            yield
        finally:
            os.environ.pop("SSL_CERT_DIR", None)
