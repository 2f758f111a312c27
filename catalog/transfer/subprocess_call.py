"""Long work in a process of its own. A busy thread here would slow every action of every fight."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

import django

T = TypeVar("T")


def in_subprocess(work: Callable[..., T], *arguments: Any, when: bool) -> T:
    """`when` says that the work outweighs starting a process. The work must not use the database."""
    if not when:
        return work(*arguments)
    with ProcessPoolExecutor(1, get_context("spawn"), initializer=django.setup) as pool:
        return pool.submit(work, *arguments).result()
