#!/bin/bash
# shellcheck source=tests/deploy/guest/shared.bash
source shared.bash

# shellcheck source=/dev/null
source guide.sh
check_services /opt/npupool/bin/npuctl
