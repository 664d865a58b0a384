"""A client of a yaogate gateway. The built-ins' request and result types are in yaogate.processes."""

from ._auth import PROTOCOL_MAJOR_VERSION, Tokens
from ._client import Client, Error, Stream, Usage

__all__ = ["PROTOCOL_MAJOR_VERSION", "Client", "Error", "Stream", "Tokens", "Usage"]
