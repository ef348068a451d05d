#!/bin/bash
# Stands in for a card's msprof, whose times vary: three slow launches, and then ten others.
read -ra application <<<"${1#--application=}"
"${application[@]}"
folder=${2#--output=}/PROF_000001_1/mindstudio_profiler_output
mkdir -p "$folder"
{
    echo 'Device_id,Op Name,Task Duration(us),Block Num'
    printf '0,SinhCustom,%s,8\n' 900 800 700 9 4 5 60 3 8 7 6 2 10
} >"$folder/op_summary_1.csv"
