"""Calls the built problem reader, comparison and data script."""

import ctypes
import json
import shutil
import subprocess

import numpy as np

from support.paths import BUILD, PROBLEMS, ROOT

MESSAGE_CAPACITY = 1024
SHIM = b"""
#include "common/problem/folder.h"
#include "worker/graded/comparison.h"
const size_t COMPARISON_BYTES = sizeof(struct comparison);
const size_t LIMIT_USED_OFFSET = offsetof(struct comparison, limit_used);

char *print_problem_load(const char *folder, struct message *error)
{
    struct problem *problem = problem_load(folder, error);
    return problem ? record_print(problem_type(), problem) : NULL;
}

char *print_problem_load_all(const char *folder, struct message *error)
{
    struct problem_list problems = {0};
    if (problem_load_all(folder, &problems, error) < 0)
        return NULL;
    return json_print(record_list_to_json(problem_type(), ANY_LIST(problems)));
}
"""


class Message(ctypes.Structure):
    _fields_ = [("en", ctypes.c_char * MESSAGE_CAPACITY), ("zh", ctypes.c_char * MESSAGE_CAPACITY)]


class ComparisonRequest(ctypes.Structure):
    _fields_ = [
        ("rule", ctypes.c_void_p),
        ("divisor_offset", ctypes.c_double),
        ("type", ctypes.c_void_p),
        ("elements", ctypes.c_size_t),
        ("expected", ctypes.c_char_p),
        ("actual", ctypes.c_char_p),
        ("tolerances", ctypes.c_char_p),
    ]


class Refused(Exception):
    """The C code failed with this English message."""


class Grading:
    def __init__(self, folder):
        path = folder / "libgrading.so"
        objects = [BUILD / "obj" / name for name in ("worker/graded/comparison.o", "libcommon.a")]
        flags = subprocess.check_output("pkg-config --cflags --libs glib-2.0 libcjson".split())
        command = ["gcc", "-shared", "-fPIC", "-o", path, "-I", ROOT, "-x", "c", "-", "-x", "none"]
        command += [*objects, *flags.split(), "-lm"]
        subprocess.run(command, input=SHIM, check=True)
        self.library = ctypes.CDLL(path)
        self.comparison_bytes = ctypes.c_size_t.in_dll(self.library, "COMPARISON_BYTES").value
        self.limit_used_offset = ctypes.c_size_t.in_dll(self.library, "LIMIT_USED_OFFSET").value
        for name in ("precision_find", "dtype_find"):
            getattr(self.library, name).restype = ctypes.c_void_p

    def load(self, folder, function="problem_load"):
        error = Message()
        loader = getattr(self.library, f"print_{function}")
        loader.restype = ctypes.c_char_p
        document = loader(bytes(folder), ctypes.byref(error))
        if not document:
            assert error.zh != error.en
            raise Refused(error.en.decode())
        return json.loads(document)

    def passes(self, rule, dtype, expected, actual, divisor_offset=0, tolerances=None):
        """Takes the arrays as the compare stage finds them in its files."""
        request = ComparisonRequest(
            self.library.precision_find(rule.encode()),
            divisor_offset,
            self.library.dtype_find(dtype.encode()),
            actual.size,
            expected.tobytes(),
            actual.tobytes(),
            None if tolerances is None else tolerances.astype(np.float32).tobytes(),
        )
        comparison = ctypes.create_string_buffer(self.comparison_bytes)
        arguments = map(ctypes.byref, (request, comparison, Message()))
        has_passed = self.library.comparison_run(*arguments) == 0
        limit_used = ctypes.c_double.from_buffer(comparison, self.limit_used_offset).value
        assert has_passed == (limit_used <= 1), limit_used
        return has_passed


def make_cases(folder, problem, seed="ab" * 32):
    """Writes cases/ and expected/ in the folder, or raises what the script printed."""
    cases = [case | {"number": number} for number, case in enumerate(problem["cases"])]
    request = {"seed": seed, "operator": problem["operator"]["op"], "cases": cases}
    request["precision"] = problem["precision"]
    (folder / "request.json").write_text(json.dumps(request))
    (folder / "reference.py").write_text(problem["reference"], encoding="utf-8")
    script = BUILD / "lib/npupool/libexec/make_cases.py"
    command = ["/usr/bin/python3", "-I", script, "request.json", "reference.py", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode != 0:
        raise Refused(run.stdout + run.stderr)


def wrong_solution(problem, name, folder):
    """Makes the folder a whole project of one of a shipped problem's wrong solutions."""
    shutil.copytree(PROBLEMS / problem / "solution", folder)
    return shutil.copytree(PROBLEMS / problem / "wrong" / name, folder, dirs_exist_ok=True)


def from_bfloat16(bits):
    return (bits.astype(np.uint32) << 16).view(np.float32)
