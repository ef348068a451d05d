#!/bin/bash
# Prints a manual page, with the program's own help in place of the line @OPTIONS@ or @COMMANDS@.
# Usage: fill.sh PROGRAM TEMPLATE
set -euo pipefail
export LC_ALL=C.UTF-8 LANGUAGE=en

program=$1

# Help lists "  TERM  Meaning".
list_terms() {
    "$program" "$@" --help |
        sed -nE 's/\\/\\e/g; s/-/\\-/g; s/^  ([^ ]+( [^ ]+)*)  +(.*)/.TP\n\\fB\1\\fR\n\\\&\3/p'
}

list_commands() {
    "$program" --help | sed -nE 's/^  ([^ ]+( [^ ]+)*)  +/\1\t/p' |
        while IFS=$'\t' read -r usage summary; do
            read -ra words <<<"${usage%% [^a-z]*}"
            printf '.SS "%s"\n\\&%s.\n' "${usage//-/\\-}" "${summary//-/\\-}"
            list_terms "${words[@]}" | sed -E 'N; N; /\\-\\-(json|help)\\fR/d'
        done
}

while IFS= read -r line; do
    case $line in
    @OPTIONS@) list_terms ;;
    @COMMANDS@) list_commands ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$2"
