#include "worker/doctor/doctor.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>

#include "common/prefix.h"
#include "worker/backend/ending.h"
#include "worker/doctor/doctor_backend.h"
#include "worker/doctor/doctor_report.h"

#define MODEL_TOOLKIT "/opt/ascend-toolkit"

enum {
    /* An unpacked upload, and then a job's data and outputs. */
    WANTED_SPACE_GIB = 4,
};

/* Each is tried as a job would run it, since a sandbox sees only part of the host. */
static const struct tool {
    const char *name;
    const char *script; /* Prints the version. */
    const char *packages;
    const char *backend; /* NULL if both need it. */
} TOOLS[] = {
    {"g++",
     "echo '#include <string>\nint main() { return std::string().size(); }' >sample.cpp && "
     "g++ -std=c++17 sample.cpp -o sample && ./sample && g++ -dumpfullversion",
     "g++ binutils", NULL},
    {"linker",
     "echo 'int sample;' >sample.c && gcc -c -fPIC sample.c && gcc -shared sample.o -o bfd.so && "
     "gcc -shared -fuse-ld=gold sample.o -o gold.so && ld --version | head -n 1",
     "binutils", NULL},
    {"clang",
     "echo '__global__ __aicore__ void sample() {}' >sample.asc && "
     "npu_cc=" MODEL_TOOLKIT "/latest/bin/npu-cc && $npu_cc sample.asc -o sample.o && "
     "grep -aom 1 'libclang-cpp[.0-9a-z]*' $npu_cc",
     "libclang-cpp19 libllvm19 libclang-common-19-dev", "cpu"},
    {"CMake",
     "echo 'cmake_minimum_required(VERSION 3.16)' >sample.cmake && cmake -P sample.cmake && "
     "make --version >/dev/null && cmake --version | head -n 1",
     "cmake make", "npu"},
    {"NumPy",
     "OPENBLAS_NUM_THREADS=1 /usr/bin/python3 -Ic 'import numpy; print(numpy.__version__)'",
     "python3-numpy", NULL},
};

static enum health check_limits(const struct sandbox_host *host)
{
    struct message detail;
    int version = sandbox_host_cgroup_version(host);
    if (version > 0)
        MESSAGE_SET(&detail, "kept by cgroup v%d", "由 cgroup v%d 执行", version);
    else
        MESSAGE_SET(&detail,
                    "no cgroup is delegated, so memory is sampled and a job can pass its limit for "
                    "a moment. On a shared host, start the worker with `systemd-run --user --scope "
                    "-p Delegate=yes`, or as a service with Delegate=yes.",
                    "没有委派的 cgroup，内存靠采样限制，作业可能短暂超限。在多人共用的主机上，请用 "
                    "`systemd-run --user --scope -p Delegate=yes` 启动 worker，或在服务中设置 "
                    "Delegate=yes。");
    return doctor_report(version > 0 ? HEALTHY : DOUBTFUL, LOCALIZED("limits", "资源限制"),
                         &detail);
}

static enum health check_space(void)
{
    const char *subject = LOCALIZED("scratch space", "临时空间");
    const char *folder = g_get_tmp_dir();
    struct message detail;
    struct statvfs disk;
    if (statvfs(folder, &disk) < 0) {
        message_set_errno(&detail, "%s", folder);
        return doctor_report(BROKEN, subject, &detail);
    }
    if (disk.f_flag & ST_NOEXEC) {
        MESSAGE_SET(&detail,
                    "%s is mounted noexec, so builds cannot run. Set TMPDIR to another folder.",
                    "%s 以 noexec 方式挂载，无法进行编译。请把 TMPDIR 设为其他文件夹。", folder);
        return doctor_report(BROKEN, subject, &detail);
    }
    double free_gib = (double)disk.f_bavail * disk.f_frsize / (1 << 30);
    if (free_gib < WANTED_SPACE_GIB) {
        MESSAGE_SET(&detail,
                    "only %.1f GiB is free in %s. Set TMPDIR to a folder with %d GiB a slot.",
                    "%2$s 仅剩 %1$.1f GiB。请把 TMPDIR 设为每个槽位有 %3$d GiB 空间的文件夹。",
                    free_gib, folder, WANTED_SPACE_GIB);
        return doctor_report(DOUBTFUL, subject, &detail);
    }
    MESSAGE_SET(&detail, "%.0f GiB free in %s", "%2$s 剩余 %1$.0f GiB", free_gib, folder);
    return doctor_report(HEALTHY, subject, &detail);
}

static enum health check_tool(struct sandbox_host *host, const struct tool *tool)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autofree char *toolkit = prefix_path("lib/npupool/ascend-toolkit");
    const struct program program = {
        .mounts = &(struct sandbox_mount){toolkit, MODEL_TOOLKIT, SANDBOX_READ_ONLY},
        .mount_count = g_strcmp0(tool->backend, "cpu") == 0,
        .argv = (const char *const[]){"bash", "-c", tool->script, NULL},
        .is_quiet = true,
        .output = output,
    };
    struct program_end end;
    struct message detail;
    if (program_run(program, &(struct program_caller){host, .cancel_fd = -1}, &end, &detail) < 0)
        return doctor_report(BROKEN, tool->name, &detail);
    g_strstrip(output->str);
    if (ending_is_success(&end.usage)) {
        message_set_english(&detail, "%s", output->str);
        return doctor_report(HEALTHY, tool->name, &detail);
    }
    MESSAGE_SET(&detail,
                "it fails in a sandbox, which sees /usr but not /usr/local or /opt. Run `sudo "
                "apt-get install %s`.\n%s",
                "在沙箱中运行失败（沙箱能看到 /usr，但看不到 /usr/local 和 /opt）。请运行 `sudo "
                "apt-get install %s`。\n%s",
                tool->packages, output->str);
    return doctor_report(BROKEN, tool->name, &detail);
}

/* Returns how many checks failed. */
static int check_sandbox(const char *backend)
{
    const char *subject = LOCALIZED("sandbox", "沙箱");
    struct message detail;
    struct sandbox_host *host = sandbox_host_open(&detail);
    if (!host)
        return doctor_report(BROKEN, subject, &detail) == BROKEN;
    MESSAGE_SET(&detail, "bubblewrap runs unprivileged, with seccomp and no network",
                "bubblewrap 以非特权用户运行，启用 seccomp，无网络");
    doctor_report(HEALTHY, subject, &detail);
    check_limits(host);
    int failures = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        if (!TOOLS[i].backend || g_str_equal(TOOLS[i].backend, backend))
            failures += check_tool(host, &TOOLS[i]) == BROKEN;
    }
    sandbox_host_close(host);
    return failures;
}

int doctor_run(const struct backend_options *options)
{
    int failures = check_sandbox(options->name ?: "cpu");
    failures += check_space() == BROKEN;
    if (failures == 0)
        failures = doctor_check_backend(options);
    puts(failures ? LOCALIZED("This host cannot run jobs.", "本机无法运行作业。")
                  : LOCALIZED("This host can run jobs.", "本机可以运行作业。"));
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
