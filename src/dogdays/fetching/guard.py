"""We stay on the public web: a name is resolved once, and only addresses that passed are connected to."""

import asyncio
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from weakref import WeakValueDictionary

from aiohttp.abc import AbstractResolver, ResolveResult

Networks = Sequence[IPv4Network | IPv6Network]

# A slow name blocks its thread. Threads are started only when all others are busy.
_LOOKUP_THREADS = 256
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Not public, though some Python versions say so. The first is a cloud's metadata address.
_SPECIAL = tuple(map(ip_network, ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "3fff::/20")))


def is_public(ip: str, allowed: Networks = ()) -> bool:
    """An IPv6 address that stands for an IPv4 address is judged as that."""
    address: IPv4Address | IPv6Address = ip_address(ip)
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped:
            return is_public(str(address.ipv4_mapped), allowed)
        if inner := IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour:
            return is_public(str(inner))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _SPECIAL)


@dataclass
class Host:
    addresses: list[str]  # the public ones


class Guard(AbstractResolver):
    """The client's only resolver. It knows a host for as long as someone keeps what `look_up` gave."""

    def __init__(self, allowed: Networks, seconds: float) -> None:
        self._allowed, self._seconds = allowed, seconds
        self._hosts: WeakValueDictionary[str, Host] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(_LOOKUP_THREADS, "lookup")

    async def look_up(self, name: str) -> Host:
        """Raises OSError where the name has no address."""
        if host := self._hosts.get(name):
            return host
        try:
            found = [str(ip_address(name))]
        except ValueError:
            async with asyncio.timeout(self._seconds):
                found = await asyncio.get_running_loop().run_in_executor(self._threads, _addresses, name)
        return self._hosts.setdefault(name, Host([ip for ip in found if is_public(ip, self._allowed)]))

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return [
            ResolveResult(
                hostname=host,
                host=ip,
                port=port,
                family=socket.AF_INET6 if ":" in ip else socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST | socket.AI_NUMERICSERV,
            )
            for ip in self._hosts[host].addresses
        ]

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _addresses(name: str) -> list[str]:
    found = socket.getaddrinfo(name.encode(), None, type=socket.SOCK_STREAM, flags=socket.AI_ADDRCONFIG)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))
