#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

echo "The host has $(ldd --version | sed -n 1p), and none of what jobs need."
[[ ! $(type -P g++ gcc python3 bwrap) ]]
[[ $(ldconfig -p) != *@(libglib|libcjson|libmicrohttpd|libopenblas|libinih)* ]]

folder='/home/learner/我的 tools'
as_learner mkdir "$folder"
as_learner tar -xf /check/npupool-x86_64.tar.gz -C "$folder"
as_learner "$folder/npupool/bin/npupool-setup" headers
follow_guide_as_learner "$folder/npupool/bin"

as_learner ln -s "$folder/npupool/bin/npuctl" npuctl
as_learner ./npuctl init "$folder/npupool/share/npupool/problems/sinh/operator.json" new
as_learner ./npuctl exec SinhCustom --local -- \
    python3 -c 'import ctypes; print(ctypes.CDLL("libopenblas.so.0").cblas_sgemm)'

echo "Root grades too."
chmod a+x /home/learner
"$folder/npupool/bin/npuctl" submit SinhCustom --local
