#!/bin/bash
# Runs in the build stage's sandbox. Builds the learner's sources in a fresh scaffold from the
# toolkit, and installs the package. Exits 1 if their code does not build, and 70 for any other fault.
set -eu
trap 'exit 70' ERR

inputs=$1 soc=$2 scaffold=$3 opp=$4

# What the toolkit says while all goes well would only bury the compiler's words.
quietly() {
    "$@" >/tmp/quiet.log 2>&1 || { cat /tmp/quiet.log; exit 70; }
}

quietly msopgen gen -i "$inputs/operator.json" -c "ai_core-$soc" -lan cpp -out "$scaffold"
cd "$scaffold"
rm -f op_host/*.{cpp,h} op_kernel/*.{cpp,h}
cp -R "$inputs/project/." .
printf '%s\n' "$(<"$inputs/options.cmake")" "$(<op_kernel/CMakeLists.txt)" >op_kernel/CMakeLists.txt

# A build script that knows the fault is the toolkit's or the host's says so with status 3.
bash build.sh || exit $(($? == 3 ? 70 : 1))
quietly build_out/custom_opp_*.run --quiet "--install-path=$opp"
