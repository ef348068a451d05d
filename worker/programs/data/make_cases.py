"""Makes the inputs and expected outputs of a job's cases with the problem's reference.

Usage: make_cases.py REQUEST REFERENCE FOLDER

REQUEST is {"seed", "operator", "precision", "cases"}, where each case also has its "number", and
may ask for more sets of tensors with "timed_launches".
worker/programs/harness/README.md lists the files that this writes below FOLDER. On failure it
prints one line, which a learner may see.
"""

import contextlib
import hashlib
import json
import math
import os
import sys
import warnings
from typing import Any

import numpy as np

Json = dict[str, Any]
Array = np.ndarray[Any, Any]
REFERENCE_NAME = "reference.py"
PLAN_KEYS = ("name", "dtype", "shape", "tiling", "writable")


def round_to(dtype: str, values: Array) -> Array:
    """Converts to a tensor's type. NumPy has no bfloat16, so float32 holds those values."""
    if dtype != "bfloat16":
        return values.astype(dtype)
    singles = values.astype(np.float32).reshape(-1)
    bits = singles.view(np.uint32)
    rounded = (bits + np.uint32(0x7FFF) + (bits >> 16 & 1)) & np.uint32(0xFFFF0000)
    return np.where(np.isnan(singles), np.nan, rounded.view(np.float32)).reshape(values.shape)


def is_exact(dtype: str) -> bool:
    return "int" in dtype or dtype == "bool"


def draw_evenly(generator: np.random.Generator, tensor: Json) -> Array:
    """Draws one value from each of as many equal steps of the range, in a random order."""
    low, high = tensor["range"]
    count = math.prod(tensor["shape"])
    shares = (generator.permutation(count) + generator.random(count)) / count
    return np.asarray(low * (1 - shares) + high * shares).reshape(tensor["shape"])


def draw_floats(generator: np.random.Generator, dtype: str, tensor: Json) -> Array:
    low, high = tensor["range"]
    if tensor.get("evenly"):
        values = round_to(dtype, draw_evenly(generator, tensor))
    else:
        values = round_to(dtype, generator.uniform(low, high, tensor["shape"]))
    # Rounding can carry a value out of the range.
    middle = round_to(dtype, np.array((low + high) / 2))
    return np.where((values < low) | (values >= high), middle, values)


def draw_range(generator: np.random.Generator, tensor: Json) -> Array:
    dtype = tensor["dtype"]
    if is_exact(dtype):
        low, high = tensor["range"]
        return np.asarray(generator.integers(int(low), int(high), tensor["shape"], dtype))
    if dtype == "complex64":
        real, imaginary = (draw_floats(generator, "float32", tensor) for _ in range(2))
        return np.asarray(real + 1j * imaginary, dtype)
    return draw_floats(generator, dtype, tensor)


def draw_parts(generator: np.random.Generator, tensor: Json) -> Array:
    axis = tensor.get("axis", -1)
    drawn = []
    for part in tensor["parts"]:
        shape = list(tensor["shape"])
        shape[axis] = part["length"]
        drawn.append(draw_range(generator, tensor | {"shape": shape, "range": part["range"]}))
    return np.concatenate(drawn, axis)


def draw(generator: np.random.Generator, tensor: Json) -> Array:
    if "values" in tensor:
        values = np.array([float(value) for value in tensor["values"]])
        return round_to(tensor["dtype"], values.reshape(tensor["shape"]))
    return draw_parts(generator, tensor) if "parts" in tensor else draw_range(generator, tensor)


def as_tensors(function: str, returned: Any, tensors: list[Json]) -> list[Array]:
    """Checks what one of the reference's functions returned against the case."""
    values = returned if isinstance(returned, tuple) else (returned,)
    if len(values) != len(tensors):
        raise ValueError(f"{function}() returned {len(values)} tensors, not {len(tensors)}")
    arrays = [np.asarray(value) for value in values]
    for array, tensor in zip(arrays, tensors):
        if list(array.shape) != tensor["shape"] or array.dtype.kind not in "biufc":
            raise ValueError(
                f"{function}() returned {array.dtype} {list(array.shape)} for {tensor['name']}, "
                f"which the case gives as {tensor['dtype']} {tensor['shape']}"
            )
    return arrays


def as_stored_input(dtype: str, values: Array) -> Array:
    if dtype == "bfloat16":
        return (values.reshape(-1).view(np.uint32) >> 16).astype(np.uint16)
    return values


def as_stored_expectation(dtype: str, values: Array) -> Array:
    """Keeps the reference's precision, except that what the type cannot hold is infinite."""
    if is_exact(dtype):
        return values.astype(dtype)
    if dtype == "complex64":
        parts = values.astype(np.complex128, order="C").reshape(-1).view(np.float64)
        return as_stored_expectation("float32", parts)
    rounded = round_to(dtype, values)
    return np.where(np.isinf(rounded), rounded, values).astype(np.float64)


def write_plan(folder: str, operator: str, case: Json) -> None:
    """Describes the call to the harness, with nothing about the data."""
    inputs = [
        {key: tensor[key] for key in PLAN_KEYS if key in tensor}
        for tensor in case["inputs"]
    ]
    plan = {
        "operator": operator,
        "inputs": inputs,
        "outputs": case["outputs"],
        "attributes": case["attributes"],
    }
    with open(f"{folder}/case.json", "w", encoding="utf-8") as file:
        json.dump(plan, file)


def make_inputs(
    functions: Json, key: str, case: Json, attributes: Json, pinned: dict[int, Array]
) -> list[Array]:
    # The hash keeps one set of inputs from telling anything about another.
    digest = hashlib.sha256(key.encode()).digest()
    generator = np.random.default_rng(int.from_bytes(digest, "little"))
    inputs = [draw(generator, tensor) for tensor in case["inputs"]]
    for index, values in pinned.items():
        inputs[index] = values.copy()
    if "prepare" not in functions:
        return inputs
    returned = functions["prepare"](generator, *inputs, **attributes)
    prepared = as_tensors("prepare", returned, case["inputs"])
    return [round_to(tensor["dtype"], values) for tensor, values in zip(case["inputs"], prepared)]


def write_tolerances(
    functions: Json, case: Json, attributes: Json, inputs: list[Array], folder: str
) -> None:
    # The reference comes next, and must find the inputs as they are.
    returned = functions["tolerance"](*(values.copy() for values in inputs), **attributes)
    for index, values in enumerate(as_tensors("tolerance", returned, case["outputs"])):
        if (values < 0).any():
            raise ValueError("tolerance() returned a negative number")
        # No error is above NaN, so it would let any value pass.
        np.nan_to_num(values.astype(np.float32)).tofile(f"{folder}/tolerance_{index}.bin")


def write_launch(
    functions: Json, case: Json, attributes: Json, inputs: list[Array], root: str, name: str
) -> None:
    os.makedirs(f"{root}/cases/{name}", exist_ok=True)
    os.makedirs(f"{root}/expected/{name}", exist_ok=True)
    for index, (tensor, values) in enumerate(zip(case["inputs"], inputs)):
        as_stored_input(tensor["dtype"], values).tofile(f"{root}/cases/{name}/input_{index}.bin")
    if "tolerance" in functions:
        write_tolerances(functions, case, attributes, inputs, f"{root}/expected/{name}")
    returned = functions["reference"](*inputs, **attributes)
    outputs = as_tensors("reference", returned, case["outputs"])
    for index, (tensor, values) in enumerate(zip(case["outputs"], outputs)):
        stored = as_stored_expectation(tensor["dtype"], values)
        stored.tofile(f"{root}/expected/{name}/output_{index}.bin")


def make_case(functions: Json, request: Json, case: Json, root: str) -> None:
    number = case["number"]
    plan_folder = f"{root}/cases/{number}/plan"
    os.makedirs(plan_folder, exist_ok=True)
    write_plan(plan_folder, request["operator"], case)

    attributes = {attribute["name"]: attribute["value"] for attribute in case["attributes"]}
    key = f"{request['seed']} {number}"
    inputs = make_inputs(functions, key, case, attributes, {})
    # One tiling serves every launch, so the inputs that it reads keep their values.
    pinned = {i: inputs[i].copy() for i, tensor in enumerate(case["inputs"]) if tensor["tiling"]}
    for index, values in pinned.items():
        stored = as_stored_input(case["inputs"][index]["dtype"], values)
        stored.tofile(f"{plan_folder}/input_{index}.bin")
    write_launch(functions, case, attributes, inputs, root, str(number))

    for launch in range(case.get("timed_launches", 0)):
        inputs = make_inputs(functions, f"{key} {launch}", case, attributes, pinned)
        if any(inputs[index].tobytes() != values.tobytes() for index, values in pinned.items()):
            # prepare() drew those inputs again, so only the case's own set fits the tiling.
            inputs = make_inputs(functions, key, case, attributes, {})
        write_launch(functions, case, attributes, inputs, root, f"{number}/{launch}")


def load_reference(path: str, precision: str) -> Json:
    """Returns the functions that the problem's rule calls for, and prepare() if there is one."""
    names: Json = {"__name__": "reference"}
    with open(path, encoding="utf-8") as file:
        exec(compile(file.read(), REFERENCE_NAME, "exec"), names)
    required = ["reference", "tolerance"] if precision == "error_bound" else ["reference"]
    for name in required:
        if not callable(names.get(name)):
            raise NameError(f"there is no function named {name}")
    return {name: names[name] for name in (*required, "prepare") if name in names}


def describe(error: Exception, case: Json | None) -> str:
    """Names the reference's own line. An error's text can hold a hidden case's values."""
    place = REFERENCE_NAME
    frame = error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == REFERENCE_NAME:
            place = f"{REFERENCE_NAME}, line {frame.tb_lineno}"
        frame = frame.tb_next
    if case is None:
        return f"{place}: {type(error).__name__}: {error}"
    detail = "" if case["hidden"] else f": {error}"
    return f"{place}, case \"{case['name']}\": {type(error).__name__}{detail}"


def main(request_path: str, reference_path: str, root: str) -> int:
    with open(request_path, encoding="utf-8") as file:
        request = json.load(file)
    warnings.simplefilter("ignore")
    case = None
    try:
        with contextlib.redirect_stdout(None), contextlib.redirect_stderr(None):
            functions = load_reference(reference_path, request["precision"])
            for case in request["cases"]:
                make_case(functions, request, case, root)
    except Exception as error:
        print(describe(error, case), flush=True)
        return 1
    return 0


if __name__ == "__main__":
    # Tearing down the interpreter would take longer than making an exam's case.
    os._exit(main(*sys.argv[1:]))
