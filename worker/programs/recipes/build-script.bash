# shellcheck shell=bash
# On the CPU model, bash reads this before each script. A project's build.sh needs the vendor's
# generators, so something else runs in its place, and the file itself is never touched.
[ "${0##*/}" = build.sh ] || return 0

if [ -d "${0%build.sh}op_host" ] && [ -d "${0%build.sh}op_kernel" ]; then
    echo "npupool: the CPU model's build runs in place of $0. 改用 CPU 模型自带的编译流程。"
    exec "$ASCEND_HOME_PATH/bin/npu-opbuild" "${0%build.sh}."
fi

if [ "$NPUPOOL_BACKEND" = cpu ] && [ "$0" -ef "$NPUPOOL_CHECKOUT/build.sh" ]; then
    # shellcheck source=worker/programs/recipes/repositories/build-script.bash
    . "${BASH_SOURCE[0]%/*}/repositories/build-script.bash"
fi
