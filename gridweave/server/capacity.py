"""Requests that need the toolchain wait their turn, up to a limit."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from typing import TypeVar

from fastapi import Depends, HTTPException, Request

from gridweave import limits
from gridweave.errors import BusyError

T = TypeVar("T")


async def _place_in_line(request: Request) -> AsyncIterator[None]:
    state = request.app.state
    if state.checks >= limits.ACTIVE_CHECKS:
        raise BusyError(f"{limits.ACTIVE_CHECKS} checks are running or waiting. Try again soon.")
    state.checks += 1
    try:
        yield
    finally:
        state.checks -= 1


IN_LINE = [Depends(_place_in_line, scope="function")]


async def unless_abandoned(request: Request, work: Awaitable[T]) -> T:
    """An editor drops its request at the next key, and the check that follows must not wait behind that one."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        abandoned = working.cancel()
    if abandoned:
        raise HTTPException(499, "The client has left.")
    return working.result()
