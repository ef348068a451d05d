/* Runs a job's stages in order, times them, and turns what they leave into the result. */
#include "worker/pipeline/pipeline.h"

#include <math.h>
#include <string.h>

#include "common/protocol/route.h"
#include "worker/backend/backend.h"
#include "worker/backend/npu/on_chip.h"
#include "worker/commands/workspace.h"
#include "worker/findings/finding.h"
#include "worker/graded/hidden_cases.h"
#include "worker/graded/idle_makers.h"
#include "worker/graded/package_cache.h"
#include "worker/graded/timed_launches.h"
#include "worker/job/artifacts.h"
#include "worker/job/job.h"

struct pipeline {
    struct backend *backend;
    struct sandbox_host *host;
    struct package_cache *packages;
    struct idle_makers *makers;
    char *python;
    struct pipeline *model; /* Of a backend with cards. It borrows host, packages and makers. */
};

struct stage {
    const char *name;
    int (*run)(struct job *job, struct message *error);
    bool beside_previous; /* It runs on a thread of its own, while the stage before it runs. */
    bool takes_device;
    bool is_precheck;
    bool needs_operator; /* It runs only for one operator of a repository. */
};

static const struct stage UNPACK = {.name = "unpack", .run = stage_unpack};

static const struct stage SUBMIT_STAGES[] = {
    {.name = "precheck", .run = stage_precheck, .is_precheck = true},
    {.name = "build", .run = stage_build},
    {.name = "data", .run = stage_data, .beside_previous = true},
    {.name = "tile", .run = stage_tile},
    {.name = "run", .run = stage_run, .takes_device = true},
    {.name = "compare", .run = stage_compare},
    {0},
};

static const struct stage BUILD_STAGES[] = {{.name = "build", .run = stage_build_parts}, {0}};
static const struct stage IMPORT_STAGES[] = {{.name = "import", .run = stage_import}, {0}};
static const struct stage EXEC_STAGES[] = {
    {.name = "build", .run = stage_build_parts, .needs_operator = true},
    {.name = "run", .run = stage_exec, .takes_device = true},
    {0},
};

static const struct stage TEST_STAGES[] = {
    {.name = "build", .run = stage_build_parts},
    {.name = "run", .run = stage_test, .takes_device = true},
    {0},
};

/* Every kind of job is first unpacked and routed. These are the stages that follow. */
static const struct {
    const char *name;
    const struct stage *stages;
} KINDS[] = {
    {"submit", SUBMIT_STAGES}, {"build", BUILD_STAGES},   {"test", TEST_STAGES},
    {"exec", EXEC_STAGES},     {"import", IMPORT_STAGES},
};

static int open_backends(struct pipeline *pipeline, const struct backend_options *options,
                         struct message *error)
{
    pipeline->backend = backend_open(options, pipeline->host, error);
    if (!pipeline->backend)
        return -1;
    if (!pipeline->backend->chips)
        return 0;
    pipeline->model = g_new0(struct pipeline, 1);
    pipeline->model->host = pipeline->host;
    pipeline->model->packages = pipeline->packages;
    pipeline->model->makers = pipeline->makers;
    return open_backends(pipeline->model, &(struct backend_options){0}, error);
}

struct pipeline *pipeline_open(const struct backend_options *options, struct message *error)
{
    struct pipeline *pipeline = g_new0(struct pipeline, 1);
    pipeline->packages = package_cache_new();
    pipeline->makers = idle_makers_new();
    pipeline->host = sandbox_host_open(error);
    if (!pipeline->host || open_backends(pipeline, options, error) < 0)
        g_clear_pointer(&pipeline, pipeline_close);
    return pipeline;
}

void pipeline_close(struct pipeline *pipeline)
{
    if (pipeline->model)
        g_clear_pointer(&pipeline->model->backend, backend_close);
    g_clear_pointer(&pipeline->backend, backend_close);
    package_cache_free(pipeline->packages);
    idle_makers_free(pipeline->makers);
    g_clear_pointer(&pipeline->host, sandbox_host_close);
    g_free(pipeline->model);
    g_free(pipeline->python);
    g_free(pipeline);
}

const struct backend *pipeline_backend(const struct pipeline *pipeline)
{
    return pipeline->backend;
}

void pipeline_hide(struct pipeline *pipeline, const char *path)
{
    sandbox_host_hide(pipeline->host, path);
}

int pipeline_use_python(struct pipeline *pipeline, const char *folder, struct message *error)
{
    g_autofree char *program = g_build_filename(folder, "bin/python3", NULL);
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE))
        return FAIL(error, "%s is no Python environment: it has no bin/python3.",
                    "%s 不是 Python 环境：其中没有 bin/python3。", folder);
    pipeline->python = g_canonicalize_filename(folder, NULL);
    return 0;
}

cJSON *pipeline_offer(const struct pipeline *pipeline)
{
    return backend_offer(pipeline->backend);
}

static void fail_through_our_fault(struct job *job, const struct message *cause)
{
    struct message message;
    message_format(message.en, "The service failed, and your code is not the cause: %s", cause->en);
    message_format(message.zh, "服务出错，与你的代码无关：%s", cause->zh);
    job_fail(job, VERDICT_SYSTEM_ERROR, &message);
}

/* One stage of one job, while it runs. */
struct activity {
    struct job *job;
    const struct stage *stage;
    cJSON *entry; /* Its element of the result's `stages`. */
    gint64 start_us;
};

static struct activity activity_begin(struct job *job, const struct stage *stage)
{
    JOB_LOCK(job);
    cJSON *stages = json_member(job->result, "stages");
    cJSON *entry = cJSON_CreateObject();
    json_set_text(entry, "name", stage->name);
    json_set_text(entry, "state", "running");
    json_set(entry, "wall_ms", cJSON_CreateNull());
    cJSON_AddItemToArray(stages, entry);
    job->owner->on_stages(job->owner->context, stages);
    return (struct activity){job, stage, entry, g_get_monotonic_time()};
}

static void *activity_perform(void *context)
{
    const struct activity *activity = context;
    struct job *job = activity->job;
    struct message error = {0};
    const struct stage *stage = activity->stage;
    bool needs_chip = stage->takes_device && job->backend->chips;
    bool failed = (needs_chip ? on_chip_run(job, stage->run, &error) : stage->run(job, &error)) < 0;
    if (failed)
        fail_through_our_fault(job, &error); /* A verdict that the stage gave stands. */
    double wall_ms = round((double)(g_get_monotonic_time() - activity->start_us) / 100) / 10;

    JOB_LOCK(job);
    json_set_text(activity->entry, "state", failed ? "failed" : "done");
    json_set(activity->entry, "wall_ms", cJSON_CreateNumber(wall_ms));
    job->owner->on_stages(job->owner->context, json_member(job->result, "stages"));
    return NULL;
}

/* A job that may not have a device loses its assignment, like one that routing sent elsewhere. */
static bool may_take_device(struct job *job)
{
    if (!job->owner->take_device)
        return true;
    double limit_s = job->owner->take_device(job->owner->context);
    if (limit_s > 0)
        json_set(job->assignment, "time_limit_s", cJSON_CreateNumber(limit_s));
    else
        g_clear_pointer(&job->assignment, cJSON_Delete);
    return limit_s > 0;
}

static bool wants_precheck(const struct job *job)
{
    return job->model && !cJSON_IsFalse(json_member(job->request, "precheck"));
}

static void run_stages(struct job *job, const struct stage *stage)
{
    for (; stage->name && job->verdict == VERDICT_NONE; stage++) {
        if ((stage->is_precheck && !wants_precheck(job)) ||
            (stage->needs_operator && !json_string(job->request, "op", NULL)))
            continue;
        if (stage->takes_device && !may_take_device(job))
            return;
        struct activity first = activity_begin(job, stage);
        if (!stage[1].beside_previous) {
            activity_perform(&first);
            continue;
        }
        struct activity second = activity_begin(job, ++stage);
        GThread *thread = g_thread_new(stage->name, activity_perform, &second);
        activity_perform(&first);
        g_thread_join(thread);
    }
}

static void add_cases(struct job *job, bool hidden)
{
    int number = -1;
    const cJSON *definition;
    cJSON_ArrayForEach (definition, json_member(job->problem, "cases")) {
        number++;
        if (json_is_true(definition, "hidden") != hidden)
            continue;
        cJSON *result = cJSON_CreateObject();
        json_set_text(result, "name", json_string(definition, "name", NULL));
        json_set(result, "hidden", cJSON_CreateBool(hidden));
        json_set(result, "verdict", cJSON_CreateNull());
        json_set(result, "kernel_us", cJSON_CreateNull());
        json_set_text(result, "timing", job->backend->timing);
        cJSON_AddItemToArray(json_member(job->result, "cases"), result);
        job->cases[job->case_count++] = (struct job_case){
            .number = number, .definition = definition, .hidden = hidden, .result = result};
    }
}

static int take_assignment(struct job *job, struct message *error)
{
    job->problem = json_member(job->assignment, "problem");
    job->soc = soc_find(json_string(job->assignment, "soc", ""));
    job->cases = g_new0(struct job_case, cJSON_GetArraySize(json_member(job->problem, "cases")));
    add_cases(job, false);
    if (!json_is_true(job->request, "practice"))
        add_cases(job, true);
    if (job->backend->chips)
        timed_launches_plan(job);
    if (!job->soc || (job->is_graded && job->case_count == 0))
        return FAIL_INTERNAL(error, "the assignment has no known chip, or no case to run");

    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(job->assignment, "notes")) {
        struct message note;
        message_from_json(&note, item, "message");
        job_add_note(job, &note);
    }
    return 0;
}

static const struct stage *stages_of_kind(const char *kind, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (strcmp(KINDS[i].name, kind) == 0)
            return KINDS[i].stages;
    }
    message_set_english(error, "this worker knows no job of the kind %s", kind);
    return NULL;
}

/* The verdict stands even if the files are lost, since the commands did run. */
static int run_stages_keeping_files(struct job *job, const struct stage *stages,
                                    struct message *error)
{
    bool has_workspace = json_string(job->request, "workspace", NULL);
    g_autoptr(GHashTable) stock =
        (has_workspace ? workspace_open : artifacts_take_stock)(job, error);
    if (!stock)
        return -1;
    run_stages(job, stages);
    struct message cause;
    if (job->assignment && job->verdict != VERDICT_CANCELLED &&
        (has_workspace ? workspace_keep_changes : artifacts_keep)(job, stock, &cause) < 0) {
        struct message note;
        message_format(note.en, "What the job wrote could not be kept: %s", cause.en);
        message_format(note.zh, "无法保留作业写入的文件：%s", cause.zh);
        job_add_note(job, &note);
    }
    return 0;
}

static int run_job(struct job *job, struct message *error)
{
    const struct stage *stages = stages_of_kind(json_string(job->request, "kind", "submit"), error);
    job->toolkit =
        backend_find_toolkit(job->backend, json_string(job->request, "toolkit", NULL), error);
    job->scratch = stages && job->toolkit ? scratch_create(job->host, error) : NULL;
    if (!job->scratch)
        return -1;
    struct activity unpacking = activity_begin(job, &UNPACK);
    activity_perform(&unpacking);
    if (job->verdict != VERDICT_NONE)
        return 0;
    job->assignment = job->owner->route(job->owner->context, job->found);
    if (!job->assignment)
        return 0;
    if (take_assignment(job, error) < 0)
        return -1;
    if (!job->is_graded && job->owner->keep_artifacts)
        return run_stages_keeping_files(job, stages, error);
    run_stages(job, stages);
    return 0;
}

/* The first case that failed gives the job its verdict, and the others their share of the score. */
static double grade(struct job *job)
{
    double total_weight = 0;
    double passed_weight = 0;
    for (size_t i = 0; i < job->case_count; i++) {
        const struct job_case *test_case = &job->cases[i];
        double weight = json_number(test_case->definition, "weight", 1);
        total_weight += weight;
        if (test_case->verdict == VERDICT_ACCEPTED) {
            passed_weight += weight;
            continue;
        }
        struct message message;
        message_from_json(&message, test_case->result, "message");
        job_fail(job, test_case->verdict ? test_case->verdict : VERDICT_SYSTEM_ERROR, &message);
    }
    if (job->verdict != VERDICT_NONE) /* Rounding down keeps 100 for accepted jobs. */
        return floor(passed_weight / total_weight * 10000) / 100;
    job->verdict = VERDICT_ACCEPTED;
    MESSAGE_SET(&job->message, "Every case passed.", "所有用例均已通过。");
    return 100;
}

/* A file that we could not open must not pass for one that the learner's code did not write. */
static void own_up_to_host_fault(struct job *job)
{
    int fault = job->scratch ? scratch_host_fault(job->scratch) : 0;
    if (!fault || job->verdict == VERDICT_CANCELLED || job->verdict == VERDICT_SYSTEM_ERROR)
        return;
    struct message cause;
    message_set_english(&cause, "cannot open a file of the job: %s", g_strerror(fault));
    job->verdict = VERDICT_NONE;
    fail_through_our_fault(job, &cause);
}

static cJSON *finish_result(struct job *job)
{
    own_up_to_host_fault(job);
    hidden_cases_withhold(job);
    if (job->is_graded && job->verdict != VERDICT_NONE)
        json_set(job->result, "cases", cJSON_CreateArray());
    if (job->is_graded)
        json_set(job->result, "score", cJSON_CreateNumber(job->verdict ? 0 : grade(job)));
    json_set_text(job->result, "verdict", verdict_name(job->verdict));
    message_add_to_json(job->result, "message", &job->message);
    finding_drop_needless_hints(job->result);
    return g_steal_pointer(&job->result);
}

static cJSON *empty_result(void)
{
    cJSON *result = cJSON_CreateObject();
    cJSON_AddArrayToObject(result, "notes");
    cJSON_AddArrayToObject(result, "stages");
    cJSON_AddArrayToObject(result, "cases");
    cJSON_AddArrayToObject(result, "findings");
    cJSON_AddNumberToObject(result, "device_us", 0);
    return result;
}

static void job_clear(struct job *job)
{
    g_clear_pointer(&job->scratch, scratch_destroy_soon);
    g_clear_pointer(&job->package, package_release);
    g_clear_pointer(&job->sources, g_ptr_array_unref);
    cJSON_Delete(job->found);
    g_free(job->project_folder);
    cJSON_Delete(job->parts);
    cJSON_Delete(job->assignment);
    cJSON_Delete(job->result);
    g_free(job->cases);
    g_mutex_clear(&job->lock);
}

struct pipeline *pipeline_model(struct pipeline *pipeline)
{
    return pipeline->model ?: pipeline;
}

cJSON *pipeline_run(struct pipeline *pipeline, const cJSON *request, int upload_fd,
                    const struct job_owner *owner)
{
    __attribute__((cleanup(job_clear))) struct job job = {
        .backend = pipeline->backend,
        .model = pipeline->model,
        .host = pipeline->host,
        .packages = pipeline->packages,
        .makers = pipeline->makers,
        .python = pipeline->python,
        .owner = owner,
        .request = request,
        .is_graded = route_is_graded(request),
        .upload_fd = upload_fd,
        .result = empty_result(),
    };
    g_mutex_init(&job.lock);
    struct message error;
    if (run_job(&job, &error) < 0)
        fail_through_our_fault(&job, &error);
    bool goes_elsewhere = job.verdict == VERDICT_NONE && !job.assignment;
    return goes_elsewhere ? NULL : finish_result(&job);
}
