#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

# shellcheck source=/dev/null
source guide.sh
check_services npuctl
as_learner npuctl submit /check/SinhCustom --local
as_learner npuctl problems --local
ls /usr/lib/npupool/ascend-toolkit/model/include/npupool/*.gch/*

echo "An upgrade keeps settings and jobs."
echo '# Mine' >>/etc/npupool/npud.conf
dpkg --install npupool-*.deb
grep Mine /etc/npupool/npud.conf
npuctl jobs | grep accepted
npuctl submit SinhCustom

echo "A worker joins by address and token."
npupool-setup worker --server http://localhost:8080 --token-file /var/lib/npupool/worker.token
npuctl submit SinhCustom
grep -a localhost "/proc/$(systemctl show -P MainPID npu-worker@cpu)/cmdline" >/dev/null

echo "Removal leaves only the data."
dpkg --purge npupool-{client,server,worker,problems}
[[ $(systemctl show -P ActiveState npu-worker@cpu) == inactive ]]
[[ ! -e /usr/lib/npupool && ! -e /usr/share/npupool && -e /var/lib/npupool/npupool.db ]]
