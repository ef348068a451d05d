# shellcheck shell=bash
# Completes npupool's programs from their own --help, so it knows what the installed version knows.

# Prints the words that can follow the typed ones. Help lists "  admin user add NAME  Summary".
_npupool_next_words() {
    "$1" --help 2>/dev/null | awk -v typed="${*:2}" '/^  [a-z]/ {
        sub(/^  (npud |npu-worker )?/, ""); sub(/  .*/, "")
        if (typed != "" && index($0, typed " ") != 1) next
        word = $(split(typed, parts, " ") + 1)
        if (word ~ /^[a-z][a-z-]*$/) print word
    }'
}

_npupool() {
    local program=${1/#\~/$HOME} current=$2 words=() word choices
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word != -* ]] || break
        words+=("$word")
    done
    if [[ $current == -* ]]; then
        choices=$("$program" "${words[@]}" --help 2>/dev/null | grep -oP '^  (-\w, )?\K--[a-z-]+')
    elif ((${#words[@]} == COMP_CWORD - 1)); then
        choices=$(_npupool_next_words "$program" "${words[@]}" | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _npupool npuctl npud npu-worker npupool-setup
