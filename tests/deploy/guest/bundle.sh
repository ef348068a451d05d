#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

echo "The host has $(ldd --version | sed -n 1p), Linux $(uname -r), and none of what jobs need."
[[ ! $(type -P g++ gcc python3 bwrap) && $(ls /sys/class/net) == lo ]]
[[ $(ldconfig -p) != *@(libglib|libcjson|libmicrohttpd|libopenblas|libinih)* ]]

# shellcheck source=/dev/null
source guide.sh
check_services /opt/npupool/bin/npuctl
systemctl stop npupool-workers.target npud
rm -r /opt/npupool

echo "An ordinary user needs no services."
as_learner mkdir 我的\ tools
as_learner tar -xf /check/npupool-x86_64.tar.gz -C 我的\ tools
as_learner ln -s 我的\ tools/npupool/bin/npuctl npuctl
as_learner 我的\ tools/npupool/bin/npupool-setup headers
as_learner ./npuctl submit /check/SinhCustom --local
as_learner ./npuctl init 我的\ tools/npupool/share/npupool/problems/sinh/operator.json
as_learner ./npuctl exec /check/SinhCustom --local -- \
    python3 -c 'import ctypes; print(ctypes.CDLL("libopenblas.so.0").cblas_sgemm)'
