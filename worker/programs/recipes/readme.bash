# shellcheck shell=bash
# The devkit's examples have no run.sh. Their README gives each step's arguments, such as a scenario.

# Prints the commands of the README's first code block that calls cmake, one a line, with the
# block's own variables and the chip filled in.
readme_commands() {
    local readme=$1/README.md line name
    local -A values=([soc_version]=$NPUPOOL_SOC)
    [ -f "$readme" ] || return 0
    while read -r line; do
        if [[ $line =~ ^([A-Za-z_]+)=([A-Za-z0-9_]+)$ ]]; then
            values[${BASH_REMATCH[1]}]=${BASH_REMATCH[2]}
        fi
        for name in "${!values[@]}"; do
            line=${line//"\${$name}"/${values[$name]}}
            line=${line//"\$$name"/${values[$name]}}
        done
        echo "$line"
    done < <(awk '/^[ \t]*```/ { if (found) exit; inside = !inside; block = ""; next }
        inside { block = block $0 "\n"; found = found || /cmake / }
        END { if (found) printf "%s", block }' "$readme" | sed 's/#.*//' | tr ';&\r' '\n')
}

# readme_arguments FOLDER COMMAND DEFAULT... sets `arguments` to the words that follow that command or
# script in the README. If it is not there, or with variables that are not set, to the defaults.
# shellcheck disable=SC2034 # The caller reads it.
readme_arguments() {
    local line
    arguments=("${@:3}")
    while read -r line; do
        if [[ " $line " =~ ^\ (python3?\ )?([^\ ]*/)?"$2"\ ([^$]*)$ ]]; then
            read -ra arguments <<<"${BASH_REMATCH[3]}"
            return
        fi
    done < <(readme_commands "$1")
}
