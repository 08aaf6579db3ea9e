"""How near to this machine an address is, and where a link or a redirect from it may lead."""

import ipaddress
from typing import Literal

Zone = Literal["public", "private", "loopback", "link-local", "file"]

_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def zone_of_address(address: str) -> Zone:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or inner or ip
    if ip.is_loopback or ip.is_unspecified:
        return "loopback"
    if ip.is_link_local:
        return "link-local"
    is_site_local = isinstance(ip, ipaddress.IPv6Address) and ip.is_site_local
    is_special = ip.is_multicast or ip.is_reserved or is_site_local
    return "public" if ip.is_global and not is_special else "private"


def is_local_name(host: str) -> bool:
    """Whether a URL's host shows by itself, with no look-up, that it is not public."""
    try:
        return zone_of_address(host.strip("[]")) != "public"
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def may_reach(origin: Zone, target: Zone) -> bool:
    """Outwards only. Nothing leads to a link-local address, where clouds keep their keys."""
    return target in (origin, "public") or (origin, target) == ("loopback", "private")
