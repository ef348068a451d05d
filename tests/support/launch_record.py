"""A pytest plugin that keeps what every launch on the model took and gave, to compare machines."""

import hashlib
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from support.model import Kernels


def read_launches(folder):
    """Returns {(test, digest of the inputs): (outputs, records)}."""
    launches = {}
    for path in folder.iterdir():
        launches |= pickle.loads(path.read_bytes())
    return launches


@pytest.fixture(autouse=True)
def record_launches(request, monkeypatch):
    launches = {}
    run_kernel = Kernels.run

    def run_and_record(kernels, name, inputs, outputs, *options, **named_options):
        run = run_kernel(kernels, name, inputs, outputs, *options, **named_options)
        digest = hashlib.sha256(f"{kernels.soc}{name}{options}{named_options}".encode())
        for tensor in (*inputs, *outputs):
            digest.update(np.asarray(tensor).tobytes())
        results = [output.tobytes() for output in run.outputs]
        launches[request.node.nodeid, digest.hexdigest()] = results, run.records
        return run

    monkeypatch.setattr(Kernels, "run", run_and_record)
    yield
    name = hashlib.sha256(request.node.nodeid.encode()).hexdigest()
    Path(os.environ["NPUPOOL_LAUNCHES"], name).write_bytes(pickle.dumps(launches))
