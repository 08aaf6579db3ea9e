"""The Python API's calls that follow conversations, take pings and share directories."""

from sour.client.caller import Caller


class Community(Caller):
    pass
