"""The names by which other devices reach this machine."""

import socket
from ipaddress import ip_address

import psutil

EVERYWHERE = ("0.0.0.0", "::")


def addresses_for(host: str) -> list[str]:
    """As they are written in a URL. The first is for this machine, and the rest for other devices."""
    if host not in EVERYWHERE:
        return [_in_url(host)]
    family, local = (socket.AF_INET6, "::1") if ":" in host else (socket.AF_INET, "127.0.0.1")
    found = [each.address for card in psutil.net_if_addrs().values() for each in card if each.family == family]
    outward = [text for text in found if not (ip_address(text).is_loopback or ip_address(text).is_link_local)]
    return [_in_url(address) for address in (local, *outward)]


def names_for(host: str) -> list[str]:
    """Never a wildcard, which would let any web page reach the site under a name of its own."""
    name = socket.gethostname().lower()
    return addresses_for(host) + ([name, f"{name.partition('.')[0]}.local"] if host in EVERYWHERE else [])


def _in_url(address: str) -> str:
    return f"[{address}]" if ":" in address else address
