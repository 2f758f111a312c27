"""The listening socket, and the addresses at which other devices can find it."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from swgm.host_errors import HostError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "vir",
    "vm",
    "vbox",
    "hyper-v",
    "tun",
    "utun",
    "tap",
    "wg",
    "tail",
    "zt",
    "feth",
    "ppp",
    "ipsec",
    "lxc",
    "lxd",
    "podman",
)
# Windows describes its adapters instead of naming them, as in "ZeroTier Virtual Port".
VIRTUAL_DESCRIPTION = re.compile(
    "virtual|vpn|tunnel|wireguard|wintun|zerotier|hamachi|nordlynx|anyconnect|loopback|bluetooth"
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")


def listen(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's 40 ms delay only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # On Windows this option would let two servers share the port.
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise HostError(
                f"Port {port} is in use, perhaps by swgm. Choose another with --port {port % 65535 + 1}."
            ) from None
        raise HostError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    return listener


def reachable_hosts(bound: str, chosen: str = "") -> list[str]:
    """The names by which other devices can reach a socket bound to this address: the one that the GM has
    chosen, then the likeliest."""
    hosts = _hosts(bound)
    if chosen and chosen not in hosts:
        advice = f"Choose one of: {', '.join(hosts)}." if hosts else "It is on no network."
        raise HostError(f"Other devices cannot reach this computer at {chosen}. {advice}")
    return sorted(hosts, key=lambda host: host != chosen)


def _hosts(bound: str) -> list[str]:
    if IPv4Address(bound).is_loopback:
        return []
    if bound != EVERYWHERE:
        return [bound]
    addresses = lan_addresses()
    name = socket.gethostname().lower().removesuffix(".local")
    return [*addresses, name, f"{name}.local"] if addresses else []


def lan_addresses() -> list[str]:
    ranked = sorted(
        (_drawbacks(adapter.nice_name.lower(), ip), str(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not IPv4Address(ip.ip).is_loopback
    )
    return [address for _, address in ranked]


def _drawbacks(adapter: str, ip: ifaddr.IP) -> tuple[bool, ...]:
    """Reasons why a phone on the Wi-Fi might not reach this address, the gravest first."""
    address = IPv4Address(ip.ip)
    is_virtual = adapter.startswith(VIRTUAL) or bool(VIRTUAL_DESCRIPTION.search(adapter))
    has_no_neighbours = ip.network_prefix > 30
    return (
        address.is_link_local,
        is_virtual or has_no_neighbours,
        not address.is_private,
        not WIRELESS.search(adapter),
        address.packed[0] != 192,
    )
