#include "client/jobs/launch.h"

#include "client/jobs/artifacts.h"
#include "client/jobs/follow.h"
#include "client/jobs/local.h"
#include "client/jobs/report.h"
#include "client/projects/pack.h"
#include "client/terminal/interrupt.h"
#include "common/cleanup.h"
#include "common/repository/repository.h"

enum {
    REDRAW_INTERVAL_US = 100 * 1000,
};

const struct option LAUNCH_OPTIONS[] = {
    {"backend", "cpu|npu", {"Run on the CPU model or on a card", "在 CPU 模型或 NPU 卡上运行"}},
    {"soc", "NAME", {"The chip, such as Ascend910B1", "芯片型号，如 Ascend910B1"}},
    {"toolkit",
     "VERSION",
     {"The CANN version, one of the pool's", "CANN 版本，须为资源池已有的版本"}},
    {"time-limit",
     "SECONDS",
     {"The run stage's limit, up to the pool's maximum", "运行阶段的时限，不超过资源池的上限"}},
    {"no-wait", NULL, {"Print the job's id and return", "输出作业编号后立即返回"}},
    {"local",
     NULL,
     {"Run on this machine's CPU model, with no server", "在本机的 CPU 模型上运行，无需服务器"}},
    {0},
};

const struct option LAUNCH_OUTPUT_OPTIONS[] = {
    {"output",
     "DIR",
     {"Put what the job wrote in this new or empty folder",
      "把作业写入的文件放入这个新的或空的文件夹"}},
    {"op",
     "NAME",
     {"One operator of a checkout of " REPOSITORY_NAMES(" or "),
      REPOSITORY_NAMES(" 或 ") " 仓库中的某个算子"}},
    {"unit", NULL, {"With --op: its host unit tests", "与 --op 同用：其 Host 侧单元测试"}},
    {0},
};

struct upload_meter {
    struct api *api;
    int64_t drawn_us;
};

static int read_options(const struct invocation *invocation, cJSON *request, struct message *error)
{
    bool is_local = invocation_option(invocation, "local");
    const char *backend = invocation_option(invocation, "backend");
    if (backend && !g_str_equal(backend, "cpu") && !g_str_equal(backend, "npu"))
        return FAIL_USAGE(error, "--backend is cpu or npu, not \"%s\".",
                          "--backend 的值应为 cpu 或 npu，而不是“%s”。", backend);
    if (is_local && g_strcmp0(backend, "npu") == 0)
        return FAIL_USAGE(error, "--local runs on the CPU model. --backend npu needs a pool.",
                          "--local 在 CPU 模型上运行。--backend npu 需要资源池。");
    if (is_local && invocation_option(invocation, "no-wait"))
        return FAIL_USAGE(error,
                          "--no-wait needs a pool to keep the job, so --local cannot take it.",
                          "--no-wait 需要资源池来保存作业，不能与 --local 同用。");
    if (is_local && invocation_option(invocation, "toolkit"))
        return FAIL_USAGE(error, "--local runs on the CPU model. --toolkit needs a pool.",
                          "--local 在 CPU 模型上运行。--toolkit 需要资源池。");
    const char *output = invocation_option(invocation, "output");
    if (output && invocation_option(invocation, "no-wait"))
        return FAIL_USAGE(error,
                          "--output waits for the job. After --no-wait, use `npuctl download`.",
                          "--output 需要等待作业结束。使用 --no-wait 后请用 `npuctl download`。");
    if (output && artifacts_check_folder(output, error) < 0)
        return -STATUS_USAGE;
    double time_limit_s = 0;
    if (invocation_positive_number(invocation, "time-limit", &time_limit_s, error) < 0)
        return -STATUS_USAGE;

    if (time_limit_s > 0)
        cJSON_AddNumberToObject(request, is_local ? "time_limit_s" : "time_limit", time_limit_s);
    if (backend)
        json_set_text(request, "backend", backend);
    if (invocation_option(invocation, "soc"))
        json_set_text(request, "soc", invocation_option(invocation, "soc"));
    if (invocation_option(invocation, "toolkit"))
        json_set_text(request, "toolkit", invocation_option(invocation, "toolkit"));
    return 0;
}

static int read_operator(const struct invocation *invocation, cJSON *request, struct message *error)
{
    const char *name = invocation_option(invocation, "op");
    bool is_unit = invocation_option(invocation, "unit");
    if (name ? !repository_is_operator_name(name) : is_unit)
        return FAIL_USAGE(error, "Name one operator by its folder, as in --op add_example.",
                          "请用文件夹名指定一个算子，如 --op add_example。");
    if (name)
        json_set_text(request, "op", name);
    if (is_unit)
        cJSON_AddTrueToObject(request, "unit");
    return 0;
}

/* An archive is sent whole, and the worker finds the operator in it. */
static int open_upload(const char *path, const char *operator_name, struct message *error)
{
    if (!operator_name || !g_file_test(path, G_FILE_TEST_IS_DIR))
        return pack_open(path, error);
    g_autoptr(RepositoryOperator) found = repository_find_operator(path, operator_name, error);
    return found ? pack_folder(path, found->unneeded, error) : -STATUS_USAGE;
}

static void on_upload(uint64_t sent_bytes, uint64_t total_bytes, void *context)
{
    struct upload_meter *meter = context;
    /* Something takes our bytes, so a break from here on is worth waiting out. */
    meter->api->has_answered |= sent_bytes > 0;
    int64_t now_us = g_get_monotonic_time();
    if (!terminal_is_interactive(stderr) || now_us - meter->drawn_us < REDRAW_INTERVAL_US)
        return;
    meter->drawn_us = now_us;
    g_autofree char *total = g_format_size_full(total_bytes, G_FORMAT_SIZE_IEC_UNITS);
    terminal_erase_line(stderr);
    terminal_print(stderr, LOCALIZED("Uploading %s: %3.0f%%", "正在上传 %s：%3.0f%%"), total,
                   100.0 * sent_bytes / MAX(total_bytes, 1));
}

/* Every try carries the same key, so the pool makes one job however many of them arrive. */
static cJSON *upload(struct api *api, const cJSON *request, int archive_fd, struct message *error)
{
    g_autofree char *path = api_path_with_query("/jobs", request);
    g_autofree char *key = g_uuid_string_random();
    g_autofree char *key_header = g_strconcat("Idempotency-Key: ", key, NULL);
    struct upload_meter meter = {.api = api};
    struct http_request post = {
        .path = path,
        .headers = (const char *[]){key_header, NULL},
        .upload_fd = &archive_fd,
        .on_upload = on_upload,
        .context = &meter,
    };
    cJSON *job = api_repeat(api, &post, error);
    if (meter.drawn_us)
        terminal_erase_line(stderr);
    if (!job && interrupt_is_pending())
        MESSAGE_SET(error, "The upload was interrupted. `npuctl jobs` shows whether it arrived.",
                    "上传已中断。可用 `npuctl jobs` 查看它是否已送达。");
    return job;
}

static void print_id(const cJSON *job)
{
    terminal_print(stdout, "%s\n", json_string(job, "id", ""));
}

/* Returns NULL unless the user wants the job's files, and it has some. */
static const char *output_folder(const struct invocation *invocation, const cJSON *job)
{
    bool has_files = cJSON_GetArraySize(json_member(job, "artifacts")) > 0;
    return has_files ? invocation_option(invocation, "output") : NULL;
}

static int launch_in_pool(const struct invocation *invocation, const cJSON *request, int archive_fd,
                          struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) job = api ? upload(api, request, archive_fd, error) : NULL;
    if (!job)
        return -1;
    if (invocation_option(invocation, "no-wait")) {
        invocation_print(invocation, job, print_id);
        return STATUS_SUCCESS;
    }
    const char *id = json_string(job, "id", "");
    terminal_print(stderr, LOCALIZED("Uploaded as job %s\n", "已上传，作业编号 %s\n"), id);
    g_autoptr(Progress) progress = progress_new(invocation);
    if (follow_job(api, id, progress, error) < 0)
        return -1;
    const char *folder = output_folder(invocation, progress->job);
    if (folder && artifacts_download(api, id, folder, NULL, error) < 0)
        return -1;
    return report_job(invocation, progress->job);
}

static int launch_locally(const struct invocation *invocation, const cJSON *request, int archive_fd,
                          struct message *error)
{
    g_autoptr(Progress) progress = progress_new(invocation);
    bool wants_files = invocation_option(invocation, "output");
    cleanup_fd int artifacts_fd = wants_files ? artifacts_make_room(error) : -1;
    if ((wants_files && artifacts_fd < 0) ||
        local_run_job(request, archive_fd, artifacts_fd, progress, error) < 0)
        return -1;
    const char *folder = output_folder(invocation, progress->job);
    if (folder && artifacts_unpack(artifacts_fd, folder, NULL, error) < 0)
        return -1;
    return report_job(invocation, progress->job);
}

int launch_job(const struct invocation *invocation, cJSON *request, struct message *error)
{
    int status = read_options(invocation, request, error);
    if (status == 0)
        status = read_operator(invocation, request, error);
    if (status < 0)
        return status;
    cleanup_fd int archive_fd =
        open_upload(invocation->arguments[0], invocation_option(invocation, "op"), error);
    if (archive_fd < 0)
        return archive_fd;
    interrupt_catch();
    return invocation_option(invocation, "local")
               ? launch_locally(invocation, request, archive_fd, error)
               : launch_in_pool(invocation, request, archive_fd, error);
}

int launch_plain_job(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "kind", invocation->command->name);
    return launch_job(invocation, request, error);
}
