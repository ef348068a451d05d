/* Ascend cards, through the vendor's toolkits and driver. */
#include "worker/backend/backend.h"
#include "worker/backend/npu/cann.h"
#include "worker/backend/npu/chips.h"
#include "worker/backend/npu/downloads.h"
#include "worker/backend/npu/driver.h"
#include "worker/job/job.h"

#define HARNESS "/job/harness"

static int compile_harness(struct toolkit *toolkit, const char *folder, struct scratch *scratch,
                           struct sandbox_host *host, struct message *error)
{
    if (scratch_make_folder(scratch, folder, error) < 0)
        return -1;
    toolkit->harness = g_strdup(scratch_path(scratch, folder));
    const struct job_command command = {
        .argv = (const char *const[]){(JOB_LIBEXEC "/harness/compile.sh"), HARNESS, NULL},
        .mounts = &(struct sandbox_mount){toolkit->harness, HARNESS, SANDBOX_WRITABLE},
        .mount_count = 1,
        .uses_toolkit = true,
    };
    struct message cause;
    if (job_run_errand(host, toolkit, NULL, &command, &cause) == 0)
        return 0;
    return FAIL(error,
                "The harness does not compile against the toolkit in %s. --toolkit-dir chooses "
                "which toolkits to offer.\n%s",
                "无法用 %s 中的工具包编译调用程序。可用 --toolkit-dir 指定要提供的工具包。\n%s",
                toolkit->folder, cause.en);
}

int backend_npu_describe(struct backend *backend, const struct backend_options *options,
                         struct sandbox_host *host, struct message *error)
{
    backend->timing = "measured";
    const char *sysroot = driver_sysroot(options->sysroot);
    backend->chips = chips_open(sysroot, options->chips, error);
    if (!backend->chips || cann_find(options->toolkit_folders, backend->toolkits, error) < 0)
        return -1;
    backend->scratch = scratch_create(host, error);
    if (!backend->scratch)
        return -1;
    for (guint i = 0; i < backend->toolkits->len; i++) {
        struct toolkit *toolkit = backend->toolkits->pdata[i];
        driver_add_files(sysroot, toolkit->mounts);
        if (options->downloads && downloads_mount(toolkit, options->downloads, error) < 0)
            return -1;
        g_autofree char *folder = g_strdup_printf("%u", i);
        if (compile_harness(toolkit, folder, backend->scratch, host, error) < 0)
            return -1;
    }
    chips_start_probing(backend->chips, host, backend->toolkits->pdata[0]);
    return 0;
}
