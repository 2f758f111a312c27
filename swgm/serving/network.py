"""The listening socket, and the addresses at which other devices can find it."""

import errno
import os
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
)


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


def reachable_hosts(bound: str) -> list[str]:
    """The names by which other devices can reach a socket bound to this address, the likeliest first."""
    if IPv4Address(bound).is_loopback:
        return []
    if bound != EVERYWHERE:
        return [bound]
    addresses = lan_addresses()
    name = socket.gethostname().lower().removesuffix(".local")
    return [*addresses, name, f"{name}.local"] if addresses else []


def lan_addresses() -> list[str]:
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, address.is_link_local, not address.is_private, address.packed[0] != 192, str(address))
        for virtual, address in found
        if not address.is_loopback
    )
    return [address for *_, address in ranked]
