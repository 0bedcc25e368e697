"""Which network addresses page reading may connect to."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Not public, though `is_global` says so in some or all versions of Python.
ALSO_PRIVATE = (
    ip_network("168.63.129.16/32"),  # Azure's host services
    ip_network("192.0.0.0/24"),
    ip_network("192.88.99.0/24"),
    ip_network("3fff::/20"),
)


def may_reach(host: str, resolved: str, allowed: Iterable[str]) -> bool:
    """Whether to connect to `resolved`, an IP address of `host`. `allowed` holds host names and networks."""
    address = ip_address(resolved)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return _is_public(address) or any(_covers(entry, host, address) for entry in allowed)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if carried := _tunnelled(address):
            return _is_public(carried)
        if address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in ALSO_PRIVATE)


def _tunnelled(address: IPv6Address) -> IPv4Address | None:
    """The IPv4 address to which a gateway would pass the connection on."""
    return IPv4Address(address.packed[-4:]) if address in NAT64 else address.sixtofour


def _covers(entry: str, host: str, address: IPv4Address | IPv6Address) -> bool:
    try:
        return address in ip_network(entry, strict=False)
    except ValueError:
        return entry.lower().rstrip(".") == host.lower().rstrip(".")
