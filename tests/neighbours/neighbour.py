"""Starts the programs that `install` brought."""

import contextlib
import os
import pathlib
import socket
import subprocess
import time

from harness import HOME

TOOLS = pathlib.Path(os.environ["RUNGS_TEST_TOOLS"]) / "neighbours"


@contextlib.contextmanager
def running(port, command):
    program, *arguments = command.split()
    with open(HOME / f"{port}.log", "a") as log:
        process = subprocess.Popen([TOOLS / "env/bin" / program, *arguments], cwd=TOOLS, stdout=log, stderr=log)
    try:
        while not is_listening(port):
            assert process.poll() is None, f"{command} has ended"
            time.sleep(0.2)
        yield
    finally:
        process.kill()
        process.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
