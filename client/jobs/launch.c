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
    {0},
};

struct upload_meter {
    struct api *api;
    int64_t drawn_us;
};

static int check_local(const struct invocation *invocation, const struct job_options *options,
                       struct message *error)
{
    if (options->backend == BACKEND_NPU)
        return FAIL_USAGE(error, "--local runs on the CPU model. --backend npu needs a pool.",
                          "--local 在 CPU 模型上运行。--backend npu 需要资源池。");
    if (invocation_option(invocation, "no-wait"))
        return FAIL_USAGE(error,
                          "--no-wait needs a pool to keep the job, so --local cannot take it.",
                          "--no-wait 需要资源池来保存作业，不能与 --local 同用。");
    if (options->exam)
        return FAIL_USAGE(error, "--exam needs a pool. With --local, use --problem.",
                          "--exam 需要资源池。使用 --local 时请改用 --problem。");
    FOR_EACH_FIELD (field, job_options_type())
        if (field->traits & OPTION_NEEDS_POOL && !field_is_empty(field, options))
            return FAIL_USAGE(error, "--local runs on the CPU model. --%s needs a pool.",
                              "--local 在 CPU 模型上运行。--%s 需要资源池。", field->name);
    return 0;
}

static int read_options(const struct invocation *invocation, struct job_options *options,
                        struct message *error)
{
    const char *backend = invocation_option(invocation, "backend");
    if (backend && !backend_kind_find(backend))
        return FAIL_USAGE(error, "--backend is cpu or npu, not \"%s\".",
                          "--backend 的值应为 cpu 或 npu，而不是“%s”。", backend);
    int status = invocation_fill(invocation, job_options, options, error);
    if (status < 0)
        return status;
    if (options->op ? !repository_is_operator_name(options->op) : options->unit)
        return FAIL_USAGE(error, "Name one operator by its folder, as in --op add_example.",
                          "请用文件夹名指定一个算子，如 --op add_example。");
    const char *output = invocation_option(invocation, "output");
    if (output && invocation_option(invocation, "no-wait"))
        return FAIL_USAGE(error,
                          "--output waits for the job. After --no-wait, use `npuctl download`.",
                          "--output 需要等待作业结束。使用 --no-wait 后请用 `npuctl download`。");
    if (output && artifacts_check_folder(output, error) < 0)
        return -STATUS_USAGE;
    return invocation_option(invocation, "local") ? check_local(invocation, options, error) : 0;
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
static cJSON *upload(struct api *api, const struct job_request *request, int archive_fd,
                     struct message *error)
{
    g_autofree char *path = api_path_with("/jobs", job_options, &request->options);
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

/* Returns NULL unless the user wants the job's files, and it has some. */
static const char *output_folder(const struct invocation *invocation,
                                 const struct job_document *job)
{
    return job->report.artifacts.count > 0 ? invocation_option(invocation, "output") : NULL;
}

static int launch_in_pool(const struct invocation *invocation, const struct job_request *request,
                          int archive_fd, struct message *error)
{
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) answer = api ? upload(api, request, archive_fd, error) : NULL;
    if (!answer)
        return -1;
    cleanup_record(job_summary) job = job_summary_from_json(answer);
    const char *id = job->id;
    if (invocation_option(invocation, "no-wait")) {
        if (invocation->wants_json)
            terminal_print_json(answer);
        else
            terminal_print(stdout, "%s\n", id);
        return STATUS_SUCCESS;
    }
    terminal_print(stderr, LOCALIZED("Uploaded as job %s\n", "已上传，作业编号 %s\n"), id);
    g_autoptr(Progress) progress = progress_new(invocation);
    if (follow_job(api, id, progress, error) < 0)
        return -1;
    const char *folder = output_folder(invocation, progress->job);
    if (folder && artifacts_download(api, id, folder, NULL, error) < 0)
        return -1;
    return report_job(invocation, progress->json);
}

static int launch_locally(const struct invocation *invocation, const struct job_request *request,
                          int archive_fd, struct message *error)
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
    return report_job(invocation, progress->json);
}

int launch_command(const struct invocation *invocation, const char *command, struct message *error)
{
    cleanup_record(job_request) request = job_request_new();
    request->options.kind = job_kind_find(invocation->command->name);
    text_set(&request->options.command, command);
    int status = read_options(invocation, &request->options, error);
    if (status < 0)
        return status;
    cleanup_fd int archive_fd = open_upload(invocation->arguments[0], request->options.op, error);
    if (archive_fd < 0)
        return archive_fd;
    interrupt_catch();
    return invocation_option(invocation, "local")
               ? launch_locally(invocation, request, archive_fd, error)
               : launch_in_pool(invocation, request, archive_fd, error);
}

int launch_job(const struct invocation *invocation, struct message *error)
{
    return launch_command(invocation, NULL, error);
}
