#!/bin/bash
# disassemble.sh LIBRARY
# Runs in a sandbox. Prints the lines of objdump's listing that worker/disassembly.c reads.
set -euo pipefail
export LC_ALL=C

objdump --private-headers --dynamic-reloc --demangle "$1" | grep -E '^[0-9a-f]+ R_|^ +(INIT|FINI)'

# A source line is printed only before an instruction that is kept, or as a function's first.
objdump --disassemble --line-numbers --demangle --no-show-raw-insn "$1" |
    awk '/^[0-9a-f]+ <.*>:$/ { print; is_start = 1; next }
         /:[0-9]+( \(discriminator [0-9]+\))?$/ { place = $0; if (is_start) print; is_start = 0; next }
         /:\t(call|bl|syscall|sysenter|int|svc)([ \t]|$)/ { if (!is_start) print place; print }'
