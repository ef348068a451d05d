#include "worker/doctor/doctor_backend.h"

#include "worker/backend/npu/cann.h"
#include "worker/backend/npu/driver.h"
#include "worker/doctor/doctor_report.h"
#include "worker/doctor/downloads.h"
#include "worker/proof/self_test.h"

/* The vendor does not document these lists, so a mismatch only warns, and the kernel decides. */
static enum health check_driver(const char *sysroot, const struct toolkit *toolkit)
{
    const char *subject = LOCALIZED("driver", "驱动");
    g_autofree char *path = g_build_filename(sysroot, DRIVER_FOLDER "/version.info", NULL);
    g_autofree char *driver_info = NULL;
    g_file_get_contents(path, &driver_info, NULL, NULL);
    g_autofree char *version = driver_read_value(driver_info ? driver_info : "", "version");
    g_autofree char *toolkit_info = cann_read_info(toolkit->folder);
    struct message detail;
    if (!version || !toolkit_info) {
        MESSAGE_SET(&detail, "cannot read its version from %s", "无法从 %s 读取版本", path);
        return doctor_report(DOUBTFUL, subject, &detail);
    }
    if (cann_suits_driver(toolkit_info, driver_info)) {
        MESSAGE_SET(&detail, "%s suits toolkit %s", "%s 与工具包 %s 配套", version,
                    toolkit->version);
        return doctor_report(HEALTHY, subject, &detail);
    }
    MESSAGE_SET(
        &detail,
        "neither %s nor toolkit %s lists the other as compatible. If kernels fail, install "
        "the driver that was released with the toolkit.",
        "驱动 %s 与工具包 %s 均未声明兼容对方。如果核函数运行失败，请安装与工具包配套的驱动。",
        version, toolkit->version);
    return doctor_report(DOUBTFUL, subject, &detail);
}

static void check_toolkits(const struct backend *backend, const struct backend_options *options)
{
    bool has_cards = backend->kind == BACKEND_NPU;
    for (guint i = 0; i < backend->toolkits->len; i++) {
        const struct toolkit *toolkit = backend->toolkits->pdata[i];
        struct message detail;
        MESSAGE_SET(&detail, "%s in %s", "%s，位于 %s", toolkit->version, toolkit->folder);
        doctor_report(HEALTHY, LOCALIZED("toolkit", "工具包"), &detail);
        if (has_cards)
            check_driver(driver_sysroot(options->sysroot), toolkit);
    }
    if (has_cards)
        downloads_check(options->downloads);
}

static enum health check_kernel(struct pipeline *pipeline, const struct self_test *test,
                                const char *subject)
{
    struct message detail;
    double time_us = self_test_run(pipeline, test, &detail);
    if (time_us < 0)
        return doctor_report(BROKEN, subject, &detail);
    MESSAGE_SET(&detail, "a known-good kernel passes on %s with toolkit %s, in %.1f µs",
                "已知正确的核函数在 %s、工具包 %s 上通过，耗时 %.1f µs", test->soc, test->toolkit,
                time_us);
    return doctor_report(HEALTHY, subject, &detail);
}

/* Returns how many checks failed. A real build is slow, so one chip serves to try every toolkit. */
static int check_chip(struct pipeline *pipeline, const struct chip_state *chip,
                      struct text_list toolkits, bool tries_all)
{
    g_autofree char *subject = g_strdup_printf(LOCALIZED("chip %s", "芯片 %s"), chip->id);
    if (!chip->healthy) {
        struct message detail;
        message_set_english(&detail, "%s", chip->detail);
        return doctor_report(BROKEN, subject, &detail) == BROKEN;
    }
    int failures = 0;
    for (size_t i = 0; i < (tries_all ? toolkits.count : 1); i++) {
        struct self_test test = {toolkits.items[i], chip->soc, chip->id, .cancel_fd = -1};
        failures += check_kernel(pipeline, &test, subject) == BROKEN;
    }
    return failures;
}

static int check_kernels(struct pipeline *pipeline)
{
    cleanup_record(offer) offer = backend_offer(pipeline->backend);
    if (offer->chips.count == 0) {
        struct self_test test = {offer->toolkits.items[0], SOCS[0].name, .cancel_fd = -1};
        return check_kernel(pipeline, &test, LOCALIZED("grading", "判题")) == BROKEN;
    }
    int failures = 0;
    bool has_tried_all = false;
    FOR_EACH (chip, offer->chips) {
        failures += check_chip(pipeline, chip, offer->toolkits, !has_tried_all);
        has_tried_all |= chip->healthy;
    }
    return failures;
}

int doctor_check_backend(const struct backend_options *options)
{
    struct message detail;
    struct pipeline *pipeline = pipeline_open(options, &detail);
    if (!pipeline)
        return doctor_report(BROKEN, LOCALIZED("backend", "后端"), &detail) == BROKEN;
    check_toolkits(pipeline->backend, options);
    int failures = check_kernels(pipeline);
    pipeline_close(pipeline);
    return failures;
}
