"""The Python API's calls that crawl sites, keep collections and find a site's structure."""

from sour.client.caller import Caller


class Robot(Caller):
    pass
