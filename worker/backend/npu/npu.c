#include "worker/backend/npu/npu.h"

#include "worker/backend/mounts.h"
#include "worker/backend/npu/cann.h"
#include "worker/backend/npu/chips.h"
#include "worker/backend/npu/driver.h"

#define HARNESS "/job/harness"
/* recipes/repositories/checkout.bash names it too. */
#define DOWNLOADS "/opt/npupool-downloads"

enum {
    TIMED_SAMPLES = 10,
};

struct npu {
    struct backend backend;
    struct chips *chips;
    struct scratch *harnesses;
};

static int compile_harness(struct toolkit *toolkit, const char *folder, struct scratch *scratch,
                           struct sandbox_host *host, struct message *error)
{
    if (scratch_make_folder(scratch, folder, error) < 0)
        return -1;
    toolkit->harness = g_strdup(scratch_path(scratch, folder));
    const struct program program = {
        .argv = (const char *const[]){(PROGRAM_LIBEXEC "/harness/compile.sh"), HARNESS, NULL},
        .mounts = &(struct sandbox_mount){toolkit->harness, HARNESS, SANDBOX_WRITABLE},
        .mount_count = 1,
        .toolkit = toolkit,
    };
    struct message cause;
    if (program_run_checked(program, host, &cause) == 0)
        return 0;
    return FAIL(error,
                "The harness does not compile against the toolkit in %s. --toolkit-dir chooses "
                "which toolkits to offer.\n%s",
                "无法用 %s 中的工具包编译调用程序。可用 --toolkit-dir 指定要提供的工具包。\n%s",
                toolkit->folder, cause.en);
}

static int show_downloads(struct toolkit *toolkit, const char *folder, struct message *error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, "--downloads names %s, which is no folder.",
                    "--downloads 指定的 %s 不是文件夹。", folder);
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    mounts_add(toolkit->mounts, g_intern_string(path), DOWNLOADS, SANDBOX_READ_ONLY);
    return 0;
}

static int prepare(struct npu *npu, const struct backend_options *options, struct message *error)
{
    struct sandbox_host *host = npu->backend.host;
    GPtrArray *toolkits = npu->backend.toolkits;
    const char *sysroot = driver_sysroot(options->sysroot);
    npu->chips = chips_open(sysroot, options->chips, error);
    if (!npu->chips || cann_find(options->toolkit_folders, toolkits, error) < 0)
        return -1;
    npu->harnesses = scratch_create(host, error);
    if (!npu->harnesses)
        return -1;
    for (guint i = 0; i < toolkits->len; i++) {
        struct toolkit *toolkit = toolkits->pdata[i];
        toolkit->builds_dependencies = true;
        /* Not every release's script adds the driver's folders. */
        toolkit->variable = "LD_LIBRARY_PATH=" DRIVER_LIBRARY_PATH;
        driver_add_files(sysroot, toolkit->mounts);
        if (options->downloads && show_downloads(toolkit, options->downloads, error) < 0)
            return -1;
        g_autofree char *folder = g_strdup_printf("%u", i);
        if (compile_harness(toolkit, folder, npu->harnesses, host, error) < 0)
            return -1;
    }
    chips_start_probing(npu->chips, host, toolkits->pdata[0]);
    return 0;
}

static void offer_devices(const struct backend *backend, struct offer *offer)
{
    chips_describe(((const struct npu *)backend)->chips, offer);
}

static struct device *take_device(const struct backend *backend,
                                  const struct device_request *request, struct message *error)
{
    return chips_take(((const struct npu *)backend)->chips, request, error);
}

static void npu_close(struct backend *backend)
{
    g_autofree struct npu *npu = (struct npu *)backend;
    g_clear_pointer(&npu->chips, chips_close);
    g_clear_pointer(&npu->harnesses, scratch_destroy);
    g_ptr_array_unref(backend->toolkits);
}

struct backend *npu_open(const struct backend_options *options, struct sandbox_host *host,
                         struct message *error)
{
    struct npu *npu = g_new0(struct npu, 1);
    struct backend *backend = &npu->backend;
    *backend = (struct backend){
        .kind = BACKEND_NPU,
        .timing = TIMING_MEASURED,
        .timed_samples = TIMED_SAMPLES,
        .host = host,
        .toolkits = g_ptr_array_new_with_free_func(toolkit_free),
        .offer_devices = offer_devices,
        .take_device = take_device,
        .close = npu_close,
    };
    if (prepare(npu, options, error) < 0)
        g_clear_pointer(&backend, npu_close);
    return backend;
}
