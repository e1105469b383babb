"""Sweeps on a local Ray cluster. test_sweeps.py runs it in namespaces of its own."""

import fcntl
import os
import signal
import socket
import struct
import tempfile
from pathlib import Path

import pytest
import ray

import merels

SET_INTERFACE_FLAGS, UP = 0x8914, 1


def raise_loopback():
    assert [name for _, name in socket.if_nameindex()] == ["lo"] and os.getpid() == 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))


def busy_workers():
    """Ray names a process after the task that it is running."""
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if path.read_bytes().startswith(b"ray::play"):
                yield int(path.parent.name)
        except OSError:
            continue


def main(folder):
    raise_loopback()
    ray.init(
        address="local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=100 << 20,
        _node_ip_address="127.0.0.1",
        _temp_dir=folder,
    )
    # The workers cannot read the file, as they could not on another machine.
    Path("mine.rules").write_text('game "Mine" extends "nine-mens-morris"')
    variants = [merels.load("mine.rules"), "achi"]
    Path("mine.rules").unlink()
    asked = {"vary": {"flying": [False, True]}, "games": 8000, "seed": 3}
    killed, told = [], []

    def kill_some(done, total):
        told.append(done)
        for worker in list(busy_workers())[: 2 - len(killed)]:
            os.kill(worker, signal.SIGKILL)
            killed.append(worker)

    table = merels.sweep(variants, portion=250, progress=kill_some, **asked)
    assert len(killed) == 2 and told == list(range(250, 24001, 250))
    local = merels.sweep(variants, on="threads", **asked)
    assert (table, table.replies) == (local, local.replies)

    stuck = 'game "Full" board grid 2 by 1 piece stone move m { put stone on one empty } win w when count(mine) > 5'
    with pytest.raises(merels.Error, match="has no move") as raised:
        merels.sweep(merels.from_text(stuck), games=4)
    assert type(raised.value) is merels.Error and raised.value.findings
    ray.shutdown()
    print("the same")


if __name__ == "__main__":
    # The paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(folder)
