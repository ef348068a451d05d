"""Lists what CANN's public headers declare and the built toolkit lacks.

    PYTHONPATH=tests python3 -m support.missing_api INCLUDE_FOLDER...

Give each folder that the vendor's builds search for headers. This writes
kernels/model/unsupported-api.txt and kernels/toolkit/header-parts.txt, which hold names only. It
needs Universal Ctags.
"""

import functools
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import defaultdict
from pathlib import Path

from support.paths import ROOT, TOOLKIT

MISSING = ROOT / "kernels/model/unsupported-api.txt"
PARTS = ROOT / "kernels/toolkit/header-parts.txt"
# A header that one of these brings in is served by it. The first that does is taken.
KERNEL_WHOLES = ["kernel_operator.h", "lib/matmul_intf.h", "c_api/asc_simd.h"]
HOST_WHOLES = ["register/op_def_registry.h", "tiling/tiling_api.h", "acl/acl.h"]
# The vendor's compiler reads this before every source.
BUILT_IN = "__clang_cce_runtime_wrapper.h"
# Other packages of the vendor's, whose headers differ from release to release.
WHOLE_FOLDERS = ["aclnnop/", "atb/", "torch/", "torch_npu/"]
# The API reference names these, and no public source has them.
CLOSED_HEADERS = ["acl/acl_rt_compile.h", "graph/custom_op.h"]
PRIVATE_HEADER = re.compile(r"(^|/)(impl|inner_interface|detail|dav_\w+|experiment)/")
PRIVATE_FILE = re.compile(r"/(dav_\w+|highlevel_api/impl|impl/(adv|c|simt|tensor)_api)/"
                          r"(?!(detail/)?matmul/(utils|policy)/)")
PRIVATE_NAME = re.compile(r"Impl$|_H_*$|^__anon|^operator|^_[A-Z]|\W")
# CANN's classes that are one class here.
MERGED_CLASSES = {"MatmulImpl": "Matmul", "MatmulClient": "Matmul", "MatmulServiceAux": "Matmul"}
# Macros that Ctags is to pass over. A plus takes the arguments too.
IGNORED_WORDS = """__aicore__ __gm__ __ubuf__ __inout_pipe__+ __in_pipe__+ __out_pipe__+
    __attribute__+ __simd_callee__ __BLOCK_LOCAL__ __sync_alias__ __check_sync_alias__
    __disable_kernel_type_autoinfer__ ACL_FUNC_VISIBILITY ACL_DEPRECATED_MESSAGE+
    GE_FUNC_DEV_VISIBILITY GE_FUNC_HOST_VISIBILITY FMK_FUNC_DEV_VISIBILITY FMK_FUNC_HOST_VISIBILITY
    ATTRIBUTED_DEPRECATED+""".split()
BRANCH_CHOICES = [0, 1, 2, 99]
C_LIBRARY = ["cassert", "cfloat", "climits", "cmath", "csignal", "cstdio", "cstdlib", "unistd.h"]


def headers_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*.h") if path.is_file()}


def read_list(path):
    lines = [line.split() for line in path.read_text().splitlines()] if path.exists() else []
    return {name for line in lines for name in line[1:]}


def write_list(path, groups):
    """Each line starts with its group's name."""
    path.write_text("".join(
        f"{group} {line}\n" for group in sorted(groups) for line in textwrap.wrap(
            " ".join(sorted(groups[group])), 99 - len(group), break_long_words=False,
            break_on_hyphens=False)))


@functools.cache
def text_of(path):
    return Path(path).read_text(errors="replace")


def find(name, folders):
    return [(folder / name).resolve() for folder in folders if (folder / name).is_file()]


def closure(names, folders):
    """Returns the files of those names, and all that they include."""
    files, waiting = set(), [path for name in names for path in find(name, folders)]
    while waiting:
        path = waiting.pop()
        if path not in files:
            files.add(path)
            text = text_of(path)
            for name in re.findall(r'^\s*#\s*include\s*["<](.+?\.h)[">]', text, re.MULTILINE):
                waiting += find(name, [path.parent]) or find(name, folders)
    return files


def assign_parts(headers, folders):
    """A header that both sides include needs more than either's whole, so it stays missing."""
    held = {whole: closure([whole], folders) for whole in KERNEL_WHOLES + HOST_WHOLES}
    parts = defaultdict(set)
    for header in headers:
        wholes = [whole for whole in held if held[whole].intersection(find(header, folders))]
        # Here Matmul is no part of kernel_operator.h.
        if "matmul" in header and "lib/matmul_intf.h" in wholes:
            wholes = [whole for whole in wholes if whole != "kernel_operator.h"]
        if wholes and (wholes[0] in KERNEL_WHOLES) == (wholes[-1] in KERNEL_WHOLES):
            parts[wholes[0]].add(header)
    return parts


def is_commonplace(name, kind, file):
    """Where such a name is unknown, it is far likelier to be the learner's own."""
    if kind == "macro" and "cce_vector" in file:
        return True
    is_word = name.isalpha() and name.islower()
    return is_word and kind not in ("function", "prototype", "namespace", "alias")


def with_one_branch(text, choice):
    """Keeps that branch of each #if, or else its last. Ctags loses its way among several."""
    levels = [[[]]]
    for line in text.replace("\\\n", " ").splitlines():
        directive = re.match(r"\s*#\s*(if|el|endif|)", line)
        word = directive[1] if directive else ""
        if word == "if":
            levels.append([[]])
        elif word == "el" and levels[1:]:
            levels[-1].append([])
        elif word == "endif" and levels[1:]:
            branches = levels.pop()
            levels[-1][-1] += branches[min(choice, len(branches) - 1)]
        else:
            levels[-1][-1].append(line)
    return "\n".join(levels[0][0])


def without_bodies(text):
    """Empties each macro and function, since Ctags loses its way in those too."""
    text = re.sub(r'"(?:[^"\\\n]|\\.)*"|' r"'\\?.'|//.*|/\*(?s:.*?)\*/",
                  lambda found: found[0] if found[0] == '"C"' else " ", text)
    text = re.sub(r"(?m)^\s*(#\s*define\s+\w+).*|^\s*#.*", r"\1", text)
    kept, depth = [], 0
    for piece in re.split(r"(\)[\s\w]*\{|[{}])", text):
        if depth == 0:
            kept.append(piece)
            depth = int(bool(re.fullmatch(r"\)(\s|const|noexcept|override|final)*\{", piece)))
        elif piece.endswith(("{", "}")):
            depth += 1 if piece.endswith("{") else -1
            kept.append("" if depth else "}")
    return "".join(kept)


def read_tags(files):
    """Yields the name, file, kind and further fields of each declaration."""
    command = ["ctags", "-f-", "-R", "--language-force=C++", "--kinds-C++=+pxNA", "--excmd=number",
               "--fields=Ksaip", "--fields-C++=+{properties}", "-I", ",".join(IGNORED_WORDS)]
    files = [str(path) for path in files if not PRIVATE_FILE.search(str(path))]
    with tempfile.TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            readings = {with_one_branch(text_of(file), choice) for choice in BRANCH_CHOICES}
            for count, text in enumerate(readings):
                Path(folder, f"{number}.{count}").write_text(without_bodies(text))
        tags = subprocess.check_output(command, cwd=folder, text=True, errors="replace")
    for line in tags.splitlines():
        name, copy, _, kind, *rest = line.split("\t")
        yield name, files[int(Path(copy).stem)], kind, dict(field.split(":", 1) for field in rest)


def read_declarations(files):
    """Returns the public names of each scope, and the scopes that are namespaces."""
    names, bases, namespaces, enumerators = defaultdict(set), {}, {""}, []
    scoped_enums, defined_functions = set(), []
    for name, file, kind, fields in read_tags(files):
        owners = [fields[key] for key in ("namespace", "class", "struct", "enum") if key in fields]
        scope = re.sub(r"^__cce_\w+(::)?", "", owners[0]) if owners else ""
        if is_commonplace(name, kind, file) and not fields.keys() & {"class", "struct"}:
            continue
        path = f"{scope}::{name}".removeprefix("::")
        if kind in ("namespace", "alias"):
            namespaces.add(path)
        if "scopedenum" in fields.get("properties", ""):
            scoped_enums.add(path)
        if "inherits" in fields:
            bases[path] = re.findall(r"(\w+)\s*(?:<.*?>\s*)?(?:,|$)", fields["inherits"])
        is_member = "class" in fields or "struct" in fields
        if PRIVATE_NAME.search(name) or (is_member and fields.get("access") != "public") or \
                "union" in fields or "function" in fields:
            continue
        if kind == "function" and not is_member and "/impl/" in file:
            defined_functions.append((scope, name))
            continue
        names[scope].add(name)
        if kind == "enumerator":
            enumerators.append((scope, name))
    # A method that is defined outside its class can look like a function.
    methods = {name for scope in names.keys() - namespaces for name in names[scope]}
    for scope, name in defined_functions:
        if name not in methods:
            names[scope].add(name)
    for scope, name in enumerators:
        if scope not in scoped_enums:
            names[scope.rpartition("::")[0]].add(name)

    def inherit(path, seen):
        for base in bases.get(path, []):
            base = f"{path.rpartition('::')[0]}::{base}".removeprefix("::")
            if base not in seen:
                names[path] |= inherit(base, seen | {base})
        return names[path]

    for path in bases:
        inherit(path, {path})
    for theirs, ours in MERGED_CLASSES.items():
        names[f"AscendC::{ours}"] |= names[f"AscendC::{theirs}"]
    return names, namespaces


def declared_here(paths, namespaces, headers):
    """Asks the compiler which of the qualified names the toolkit declares."""
    def probe(number, path):
        use = f"using namespace ::{path};" if path in namespaces else f"using ::{path};"
        line = f'#line {number} "probe"\nnamespace probe_{number} {{ {use} }}\n'
        return line if "::" in path else f"#ifndef {path}\n{line}#endif\n"

    paths, found = sorted(paths), set()
    for side in headers:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "probe.cpp")
            source.write_text("".join([*(f"#include <{name}>\n" for name in C_LIBRARY + side),
                                       *(probe(*pair) for pair in enumerate(paths, 1))]))
            errors = subprocess.run(
                [TOOLKIT / "bin/npu-cc", source, "-o", f"{folder}/probe.o", "--lenient",
                 "-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics"],
                capture_output=True, text=True).stderr
        assert "fatal error" not in errors, errors[:2000]
        refused = {int(line) for line in re.findall(r"^probe:(\d+):\d+: error", errors, re.M)}
        found |= {path for number, path in enumerate(paths, 1) if number not in refused}
    return found


def find_missing_names(own_headers, folders):
    """Only a header that we have can lead to a missing name, since any other stops the build."""
    shared = [name for name in sorted(own_headers) if find(name, folders)]
    names, namespaces = read_declarations(closure([*shared, BUILT_IN], folders))
    outer = {f"{scope}::{name}".removeprefix("::") for scope in namespaces for name in names[scope]}
    sides = [[*KERNEL_WHOLES, "tikicpulib.h", "kernel_operator_list_tensor_intf.h"],
             ["npupool/host_prelude.h", *(name for name in shared if not re.match(
                 r"kernel_|basic_api|lib/|c_api|tikicpu|utils/debug|ascendc/", name))]]
    here = declared_here(outer, namespaces, sides)
    missing = defaultdict(set)
    for scope in here | {""}:
        prefix = f"{scope}::" if scope else ""
        last_name = scope.rpartition("::")[2]
        missing[last_name or "::"] |= {
            name for name in names[scope] - {last_name} if prefix + name not in here}
    return missing


def main(arguments):
    folders = [Path(argument).resolve() for argument in arguments]
    own = headers_in(TOOLKIT / "include") - read_list(PARTS)
    own |= headers_in(ROOT / "kernels/toolkit/include")
    lacking = {name for folder in folders for name in headers_in(folder)
               if not PRIVATE_HEADER.search(name) and not name.startswith("_")} - own
    lacking -= {name for name in lacking if Path("/usr/include", name).exists()}
    parts = assign_parts(lacking, folders)
    missing = find_missing_names(own, folders)
    missing["#include"] = lacking.difference(*parts.values()).union(WHOLE_FOLDERS, CLOSED_HEADERS)
    write_list(PARTS, parts)
    write_list(MISSING, missing)


if __name__ == "__main__":
    main(sys.argv[1:])
