"""Makes the cases of one job after another, so that only the first waits for NumPy to load.

Usage: serve_cases.py PIPE REQUEST REFERENCE FOLDER

A byte from PIPE asks for the cases of REQUEST, and a NUL on standard output says that they lie in
FOLDER. The next byte says that they were taken. If the reference fails, this ends as it did.
"""

import gc
import os
import shutil
import signal
import sys

# Loading leaves no garbage, and a search for some would copy every page in each child.
gc.disable()
sys.path.insert(0, os.path.dirname(__file__))

import make_cases  # noqa: E402
import numpy as np  # noqa: E402

gc.freeze()
gc.enable()


def make_in_child(request: str, reference: str, folder: str) -> int:
    """Each job has a process of its own, so that nothing of one is left in memory for the next."""
    child = os.fork()
    if child == 0:
        # A reference that draws from NumPy's global generator must not repeat itself.
        np.random.seed()
        os._exit(make_cases.main(request, reference, folder))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def serve(pipe: str, request: str, reference: str, folder: str) -> int:
    with open(pipe, "rb", buffering=0) as calls:
        while calls.read(1):
            status = make_in_child(request, reference, folder)
            if status < 0:
                signal.raise_signal(signal.SIGKILL)
            if status > 0:
                return status
            print(end="\0", flush=True)
            calls.read(1)
            shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    os._exit(serve(*sys.argv[1:]))
