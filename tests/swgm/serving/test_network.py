import ifaddr
import pytest

from swgm.host_errors import HostError
from swgm.serving import network


def plug_in(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_wifi_comes_before_containers_and_vpns(monkeypatch):
    plug_in(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        tun0="192.168.9.2",
        eth0="169.254.3.3",
        en0="10.0.0.7",
    )
    hosts = network.reachable_hosts(network.EVERYWHERE)
    assert hosts[0] == "10.0.0.7"
    assert "172.17.0.1" in hosts
    assert "127.0.0.1" not in hosts


@pytest.mark.parametrize(("bound", "hosts"), [("127.0.0.1", []), ("0.0.0.0", []), ("10.0.0.7", ["10.0.0.7"])])
def test_with_no_network_only_a_chosen_address_is_offered(monkeypatch, bound, hosts):
    plug_in(monkeypatch, lo="127.0.0.1")
    assert network.reachable_hosts(bound) == hosts


WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


@pytest.mark.parametrize(
    "description",
    [
        "WireGuard Tunnel",
        "ZeroTier Virtual Port",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "TAP-Windows Adapter V9",
        "OpenVPN Data Channel Offload",
        "LogMeIn Hamachi Virtual Ethernet Adapter",
        "Bluetooth Device (Personal Area Network)",
        "ztks5abcde",
    ],
)
@pytest.mark.parametrize("real", [WIFI, "Realtek PCIe GbE Family Controller"])
def test_windows_descriptions_of_virtual_adapters_come_last(monkeypatch, description, real):
    plug_in(monkeypatch, **{description: "192.168.0.2", real: "10.0.0.7"})
    assert network.lan_addresses() == ["10.0.0.7", "192.168.0.2"]


def test_an_unknown_adapter_with_a_network_to_itself_comes_last(monkeypatch):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
        for name, ip, prefix in [("Acme Secure", "192.168.0.2", 32), ("eth0", "10.0.0.7", 24)]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses()[0] == "10.0.0.7"


def test_the_wifi_comes_before_a_cable_and_a_hotspot_before_a_dead_one(monkeypatch):
    cards = {"Realtek GbE": "192.168.0.2", "ASIX USB": "169.254.1.1", "Wi-Fi Direct Virtual": "192.168.137.1"}
    plug_in(monkeypatch, **cards, **{WIFI: "10.0.0.7"})
    assert network.lan_addresses() == ["10.0.0.7", "192.168.0.2", "192.168.137.1", "169.254.1.1"]


def test_the_gm_picks_the_address_and_the_others_still_work(monkeypatch):
    plug_in(monkeypatch, en0="10.0.0.7", tun0="192.168.9.2")
    assert network.reachable_hosts(network.EVERYWHERE, "192.168.9.2")[:2] == ["192.168.9.2", "10.0.0.7"]


def test_picking_another_computers_address_lists_this_ones(monkeypatch):
    plug_in(monkeypatch, en0="10.0.0.7", tun0="192.168.9.2")
    with pytest.raises(HostError, match=r"10\.0\.0\.7, 192\.168\.9\.2"):
        network.reachable_hosts(network.EVERYWHERE, "10.0.0.8")
