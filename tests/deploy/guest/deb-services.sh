#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

# shellcheck source=/dev/null
source guide.sh
check_services npuctl

echo "An upgrade keeps settings and jobs."
echo '# Mine' >>/etc/npupool/npud.conf
dpkg --install npupool-server_*.deb
grep Mine /etc/npupool/npud.conf
npuctl jobs | grep accepted

echo "A purge stops the services and keeps the data."
dpkg --purge npupool-{client,server,worker,problems}
[[ $(systemctl show -P ActiveState npu-worker@cpu) == inactive && -e /var/lib/npupool/npupool.db ]]
