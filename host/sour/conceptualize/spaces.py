"""Says what counts as a page's site: a domain, or one person's space on a shared host."""

import re
from typing import NamedTuple

from sour.conceptualize.urls import host_of
from sour.model.domains import site_of

_NAME = r"[^/?#]+"
_BY_PATH = {
    **dict.fromkeys(
        (
            *("github.com", "gitlab.com", "codeberg.org", "bitbucket.org", "huggingface.co"),
            *("twitter.com", "x.com", "instagram.com", "facebook.com", "myspace.com", "dev.to"),
            *("soundcloud.com", "twitch.tv", "pinterest.com", "deviantart.com", "behance.net"),
            *("medium.com", "tumblr.com", "patreon.com", "note.com", "qiita.com", "zenn.dev"),
        ),
        _NAME,
    ),
    "flickr.com": rf"(?:photos|people)/{_NAME}",
    "reddit.com": rf"(?:r|u|user)/{_NAME}",
    "youtube.com": rf"(?:c|channel|user)/{_NAME}",
    "linkedin.com": rf"(?:in|company)/{_NAME}",
    "bsky.app": rf"profile/{_NAME}",
    "sourceforge.net": rf"(?:p|projects|u)/{_NAME}",
    "sites.google.com": rf"(?:site|view)/{_NAME}",
}
_OWN_FOLDER = rf"(?:~|%7[Ee]|@){_NAME}"
"""On any host: a university's home pages, or an account on a server of the fediverse."""
_BY_SUBDOMAIN = {
    *("livejournal.com", "dreamwidth.org", "wordpress.com", "blogspot.com", "typepad.com"),
    *("tumblr.com", "substack.com", "medium.com", "bandcamp.com", "itch.io", "neocities.org"),
    *("hashnode.dev", "bearblog.dev", "micro.blog", "ghost.io", "weebly.com", "blogs.com"),
}
"""The list of public suffixes names many more, such as github.io."""
_FRONTS = ("", "www.", "m.", "mobile.", "old.")


class Space(NamedTuple):
    name: str
    """Two pages are on one site if this is equal."""
    host: str = ""
    """The domain that it shares with other people's spaces, if it does."""
    addresses: tuple[str, ...] = ()
    """What its URLs begin with, if it is less than a host."""


def _bare(host: str) -> str:
    front, _, rest = host.partition(".")
    return rest if f"{front}." in _FRONTS and "." in rest else host


def space_of_host(host: str) -> Space:
    labels = _bare(host).split(".")
    if len(labels) > 2 and (shared := ".".join(labels[-2:])) in _BY_SUBDOMAIN:
        return Space(".".join(labels[-3:]), shared)
    return Space(site_of(host))


def space_of(url: str) -> Space:
    """`url` is canonical. A file's site is its folder, and each port of an address is a site."""
    host = host_of(url)
    if not host:
        folder = url.rpartition("/")[0] or url
        return Space(folder, addresses=(folder,))
    scheme, _, authority, path = f"{url}/".split("/", 3)
    is_address = "." not in host or host.rpartition(".")[2].isdigit()
    bare = authority if is_address else _bare(host) + authority.removeprefix(host)
    if own := re.match(f"{_OWN_FOLDER}|{_BY_PATH.get(bare, _OWN_FOLDER)}", path):
        name, shared = f"{bare}/{re.sub('^%7[Ee]', '~', own[0])}", _bare(host)
    elif is_address:
        name, shared = bare, ""
    else:
        return space_of_host(host)
    schemes = {scheme, "http:", "https:"}
    names = {name.replace("/~", f"/{tilde}", 1) for tilde in ("~", "%7E", "%7e")}
    addresses = (f"{s}//{front}{one}" for s in schemes for front in _FRONTS for one in names)
    return Space(name, shared, tuple(addresses))
