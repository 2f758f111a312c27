"""`swgm serve`: from the command line to a running server."""

import argparse
import contextlib
import os
import signal
import socket
import sys

import django
import uvicorn
from django.conf import settings
from django.db import connection
from uvicorn.supervisors import Multiprocess

from swgm.host_errors import HostError
from swgm.serving import network
from swgm.serving.connections import Connection
from swgm.serving.reloading import Reloader

OTHER_COMMANDS = """other commands:
  swgm backup [FILE]       save everything to one file
  swgm restore [FILE]      bring a backup back, or list the backups
  swgm addgm NAME          add a game master
  swgm password [NAME]     set a new password, or list the names
  swgm import_stats FILE   add stat blocks or a spreadsheet to the catalog
  swgm help                list Django's commands too"""


def serve(arguments: list[str]) -> None:
    options = _parse(arguments)
    with network.listen(options.host, options.port) as listener:
        host, port = listener.getsockname()
        # Through the environment, so that worker processes get the same settings.
        origins = [f"http://{name}:{port}" for name in network.reachable_hosts(host, options.address)]
        os.environ["SWGM_LAN_ORIGINS"] = " ".join(origins)
        django.setup()
        if options.workers > 1 and connection.vendor == "sqlite":
            raise HostError(
                "Several workers need PostgreSQL: on SQLite, live updates cannot pass from one process to "
                "another. Set DATABASE_URL, or leave out --workers."
            )
        from swgm.serving import startup  # It uses models, so Django has to be set up first.

        with startup.prepared():
            print(startup.greeting(host, port), flush=True)
            _run(listener, options.workers, options.reload)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "swgm serve",
        description="Run swgm, the Star Wars D6 combat tracker.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default=network.LOOPBACK, metavar="ADDRESS", help="listen on this address")
    where.add_argument(
        "--lan",
        dest="host",
        action="store_const",
        const=network.EVERYWHERE,
        help="let phones on the same network join",
    )
    parser.add_argument(
        "--address", type=str.lower, default="", help="with --lan: the address to put in the players' link"
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--workers", type=int, default=1, metavar="N", help="processes (needs PostgreSQL)")
    how.add_argument("--reload", action="store_true", help="for developers: start again after each edit")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        parser.error("--port takes a number up to 65535, like 8000")
    if options.workers < 1:
        parser.error("--workers takes a number from 1, like 2")
    if options.address and options.host == network.LOOPBACK:
        parser.error("--address needs --lan")
    return options


def _run(listener: socket.socket, workers: int, reload: bool) -> None:
    allow_many_sockets()
    config = uvicorn.Config(
        "swgm.asgi:application",
        workers=workers,
        # On Windows the default loop mishandles Ctrl-C and dropped connections.
        loop="swgm.serving.load_balancing:BalancedLoop" if workers > 1 else "asyncio:SelectorEventLoop",
        http=Connection,
        ws="none",
        lifespan="on",
        proxy_headers=bool(settings.SWGM_PUBLIC_ORIGIN),
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_keep_alive=75,
        # Connections are cut off long before this. It is for a view that is still at work.
        timeout_graceful_shutdown=20,
    )
    # uvicorn raises the signal again once it has shut down. Taken as Ctrl-C, a service manager's also lets
    # Python end in good order, and end its child processes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        if reload:
            Reloader(config, uvicorn.Server(config).run, sockets=[listener]).run()
        elif workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def allow_many_sockets() -> None:
    """Each viewer is an open file, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        wanted = 10_240
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))
