"""Lists the overloads that CANN has of the toolkit's calls, and the toolkit lacks.

    PYTHONPATH=tests python3 -m support.missing_overloads INCLUDE_FOLDER...

Give the folders that support.missing_api takes, and run that first. This writes
kernels/toolkit/missing-overloads.txt: see kernels/toolkit/frontend/overloads.h.
"""

import functools
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from support.missing_api import (IGNORED_WORDS, KERNEL_WHOLES, MERGED_CLASSES, MISSING, closure,
                                 read_list, text_of, without_bodies, write_list)
from support.paths import ROOT, TOOLKIT

OVERLOADS = ROOT / "kernels/toolkit/missing-overloads.txt"
CORES = {1001: 100, 2002: 200, 2201: 220, 3002: 300, 3510: 310}
SPACES = ["__gm__", "__ubuf__", "__cbuf__", "__ca__", "__cb__", "__cc__", "__fbuf__"]
NUMBER = re.compile(r"u?int\d*(_t)?|size_t|bool|half|float|bfloat16_t|TEventID")


def preprocess(text, arch, *flags):
    command = ["g++", "-E", "-P", "-w", "-xc++", "-std=c++17", f"-D__NPU_ARCH__={arch}",
               f"-D__CCE_AICORE__={CORES[arch]}", *flags, "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout


def split_list(text):
    """Splits what is in brackets at its commas, and drops all that is in further brackets."""
    text = re.sub(r"\[[^][]*\]", "*", text[1:-1])
    while re.search(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}", text):
        text = re.sub(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}", " ", text)
    return [part for part in text.split(",") if part.strip() not in ("", "void")]


def kind_of(parameter, template_names):
    words = re.findall(r"\w+", re.sub(r"\w+\s*::|\b(const|volatile|struct|typename)\b", "",
                                      parameter.partition("=")[0]))
    if "..." in parameter:
        return "..."
    if "*" in parameter or "GM_ADDR" in words:
        spaces = [number for number, name in enumerate(SPACES, 1) if name in words]
        return f"*{1 if 'GM_ADDR' in words else spaces[0] if spaces else 0}"
    return "T" if words[0] in template_names else "n" if NUMBER.fullmatch(words[0]) else words[0]


@functools.cache
def read_overloads(text):
    """Returns the name, template parameter count and kinds of each way to call each function."""
    ignored = sorted({*IGNORED_WORDS, "__ASC_USE_RESERVED_UBUF__+"} - set(SPACES))
    with tempfile.NamedTemporaryFile("w") as copy:
        copy.write(without_bodies(text))
        copy.flush()
        tags = subprocess.check_output(
            ["ctags", "-f-", "--language-force=C++", "--kinds-C++=fp", "--excmd=number",
             "--fields=saS", "--fields-C++=+{template}", "-I", ",".join(ignored), copy.name],
            text=True)
    overloads = []
    for line in tags.splitlines():
        name, _, _, *rest = line.split("\t")
        fields = dict(field.split(":", 1) for field in rest)
        scope = fields.get("class") or fields.get("struct") or fields.get("namespace", "")
        owner = scope.rpartition("::")[2]
        if not scope.startswith("AscendC") or fields.get("access", "public") != "public":
            continue
        template = split_list(fields.get("template", "<>"))
        names = {re.findall(r"\w+", each.partition("=")[0])[-1] for each in template}
        signature = fields["signature"].rpartition(")")[0] + ")"
        parameters = [each for each in split_list(signature) if "Site " not in each]
        kinds = tuple(kind_of(each, names) for each in parameters)
        required = sum("=" not in each and "..." not in each for each in parameters)
        for count in range(required, len(kinds) + 1):
            overloads.append((f"{MERGED_CLASSES.get(owner, owner)}::{name}", len(template),
                              kinds[:count]))
    return overloads


def covers(ours, theirs, their_types):
    """A type that CANN does not have is one of our own, which may take anything. Our
    pointers have lost their address spaces in preprocessing."""
    if ours[-1:] == ("...",):
        ours = ours[:-1] + ("T",) * (len(theirs) - len(ours) + 1)
    return len(ours) == len(theirs) and all(
        own[0] == kind[0] == "*" or own in (kind, "T") or own not in their_types
        for own, kind in zip(ours, theirs))


def find_missing(arch, headers, missing_names):
    ours = defaultdict(list)
    includes = "".join(f"#include <{name}>\n" for name in KERNEL_WHOLES)
    own_text = preprocess(includes, arch, f"-I{TOOLKIT}/include", "-DNPUPOOL_DEVICE")
    for name, template_count, kinds in read_overloads(own_text):
        ours[name].append((template_count, kinds))
    theirs = {overload for header in headers for overload in read_overloads(
        preprocess(header, arch) if re.search("__NPU_ARCH__|__CCE_AICORE__", header) else header)}
    their_types = {kind for *_, kinds in theirs for kind in kinds}
    for name, most, kinds in theirs:
        kinds = tuple("n" if kind == "T" else kind for kind in kinds)
        if name not in ours or "..." in kinds or missing_names.intersection(kinds):
            continue
        least = max((count + 1 for count, own in ours[name] if covers(own, kinds, their_types)),
                    default=0)
        if least <= most:
            yield f"{name}({','.join(kinds)})<{least}-{most}>"


def main(arguments):
    files = closure(KERNEL_WHOLES, [Path(argument).resolve() for argument in arguments])
    headers = [re.sub(r"(?m)^\s*#\s*include.*", "", text_of(path)) for path in sorted(files)
               if not re.search(r"/(impl|inner_interface|reg_compute|c_api|simt_api)/", str(path))]
    arches = defaultdict(list)
    for arch in CORES:
        for overload in set(find_missing(arch, headers, read_list(MISSING))):
            arches[overload].append(str(arch))
    groups = defaultdict(set)
    for overload, names in arches.items():
        groups[",".join(names)].add(overload)
    write_list(OVERLOADS, groups)


if __name__ == "__main__":
    main(sys.argv[1:])
