#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

apt-get install -qq --yes ./npupool-*.deb
ls /usr/lib/npupool/ascend-toolkit/model/include/npupool/*.gch/*
follow_guide_as_learner /usr/bin
as_learner npuctl submit SinhCustom --local

dpkg --purge npupool-{client,server,worker,problems}
[[ ! -e /usr/lib/npupool && ! -e /usr/share/npupool ]]
