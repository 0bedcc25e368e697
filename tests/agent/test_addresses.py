"""The rule alone: nothing here opens a connection."""

from ipaddress import IPv6Address

import pytest

from agent.tools.pages import may_reach

PUBLIC = ["1.1.1.1", "93.184.215.14", "172.32.0.1", "100.128.0.1"]
NOT_PUBLIC = [
    *("0.0.0.0", "0.1.2.3", "127.0.0.1", "127.255.0.9", "10.0.0.1", "172.16.0.1", "192.168.1.1"),
    *("169.254.169.254", "168.63.129.16", "100.64.0.1", "100.100.100.200", "192.0.0.192"),
    *("198.18.0.1", "203.0.113.5", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
]


def spellings(ipv4):
    six_to_four = IPv6Address(b"\x20\x02" + bytes(map(int, ipv4.split("."))) + bytes(10))
    return [ipv4, f"::ffff:{ipv4}", f"64:ff9b::{ipv4}", str(six_to_four)]


@pytest.mark.parametrize("ipv4", PUBLIC + NOT_PUBLIC)
def test_an_ipv4_address_is_judged_alike_inside_an_ipv6_one(ipv4):
    assert {may_reach("site.example", address, []) for address in spellings(ipv4)} == {ipv4 in PUBLIC}


@pytest.mark.parametrize(
    "address",
    [
        *("::", "::1", "::127.0.0.1", "::ffff:0:10.0.0.1", "64:ff9b:1::a00:1", "fd00:ec2::254"),
        *("fe80::1%eth0", "fec0::1", "ff0e::1", "2001::1", "2001:db8::1", "3fff::1"),
    ],
)
def test_ipv6_addresses_that_are_not_public(address):
    assert not may_reach("site.example", address, [])


@pytest.mark.parametrize(
    ("host", "address", "allowed", "expected"),
    [
        ("site.example", "2606:4700::1111", [], True),
        ("wiki.lan", "10.0.0.5", ["Wiki.LAN"], True),
        ("wiki.lan.", "10.0.0.5", ["wiki.lan"], True),
        ("other.wiki.lan", "10.0.0.5", ["wiki.lan"], False),
        ("wiki.lan", "10.0.0.5", ["10.0.0.0/24"], True),
        ("wiki.lan", "::ffff:10.0.0.5", ["10.0.0.5"], True),
        ("wiki.lan", "10.0.1.5", ["10.0.0.0/24", "fd00::/8"], False),
        ("wiki.lan", "fd00::5", ["10.0.0.0/24", "fd00::/8"], True),
    ],
)
def test_what_the_operator_lists(host, address, allowed, expected):
    assert may_reach(host, address, allowed) is expected
