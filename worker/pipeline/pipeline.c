#include "worker/pipeline/pipeline.h"

#include "common/protocol/route.h"
#include "worker/backend/cpu/cpu.h"
#include "worker/backend/npu/npu.h"
#include "worker/commands/commands.h"
#include "worker/findings/finding.h"
#include "worker/graded/precheck.h"
#include "worker/job/stage.h"
#include "worker/pipeline/unpack.h"

static int open_backends(struct pipeline *pipeline, const struct backend_options *options,
                         struct message *error)
{
    switch (backend_kind_find(options->name ?: "cpu")) {
    case BACKEND_CPU:
        pipeline->backend = pipeline->model = cpu_open(options, pipeline->host, error);
        break;
    case BACKEND_NPU:
        pipeline->backend = npu_open(options, pipeline->host, error);
        if (pipeline->backend)
            pipeline->model = cpu_open(&(struct backend_options){0}, pipeline->host, error);
        break;
    default:
        MESSAGE_SET(error, "This worker has no backend named %s. It has cpu and npu.",
                    "此工作节点没有名为 %s 的后端，可选 cpu 和 npu。", options->name);
    }
    return pipeline->model ? 0 : -1;
}

struct pipeline *pipeline_open(const struct backend_options *options, struct message *error)
{
    struct pipeline *pipeline = g_new0(struct pipeline, 1);
    pipeline->caches = (struct graded_caches){package_cache_new(), idle_makers_new()};
    pipeline->host = sandbox_host_open(error);
    if (!pipeline->host || open_backends(pipeline, options, error) < 0)
        g_clear_pointer(&pipeline, pipeline_close);
    return pipeline;
}

void pipeline_close(struct pipeline *pipeline)
{
    if (pipeline->model && pipeline->model != pipeline->backend)
        pipeline->model->close(pipeline->model);
    if (pipeline->backend)
        pipeline->backend->close(pipeline->backend);
    package_cache_free(pipeline->caches.packages);
    idle_makers_free(pipeline->caches.makers);
    g_clear_pointer(&pipeline->host, sandbox_host_close);
    g_free(pipeline->python);
    g_free(pipeline);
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

/* One job on its way through the pipeline. */
struct passage {
    struct pipeline *pipeline;
    struct job job;
    struct unpack_result *unpacked;
};

static void passage_clear(struct passage *passage)
{
    g_clear_pointer(&passage->job.scratch, scratch_destroy_soon);
    assignment_free(passage->job.assignment);
    job_result_free(passage->job.result);
    g_mutex_clear(&passage->job.lock);
    unpack_result_free(passage->unpacked);
}

static enum verdict unpack(void *context, struct message *message)
{
    struct passage *passage = context;
    return unpack_upload(&passage->job, &passage->unpacked, message);
}

static enum verdict precheck(void *context, struct message *message)
{
    struct passage *passage = context;
    struct job *job = &passage->job;
    g_autoptr(GString) log = g_string_new(NULL);
    const struct own_job on_model = {
        .backend = passage->pipeline->model,
        .request = precheck_request(job),
        .problem = job->assignment->problem,
        .user_id = job->owner->user_id,
        .upload_fd = job->upload_fd,
        .cancel_fd = job->owner->cancel_fd,
        .log = log,
    };
    cleanup_record(job_result) result = pipeline_grade(passage->pipeline, &on_model);
    return precheck_judge(job, result, log, message);
}

static const struct stage UNPACK[] = {{STAGE_UNPACK, .run = unpack}, {0}};
static const struct stage PRECHECK[] = {{STAGE_PRECHECK, .run = precheck}, {0}};

static bool is_graded(const struct job *job)
{
    return job_kind_is(job->request->options.kind, KIND_IS_GRADED);
}

static int route(struct job *job, const struct upload_facts *found, struct message *error)
{
    if (job->owner->route(job->owner->context, found, &job->assignment, error) < 0)
        return -1;
    job->has_left = !job->assignment;
    if (job->has_left)
        return 0;
    job->soc = soc_find(job->assignment->soc);
    job_add_notes(job, job->assignment->notes);
    if (!job->soc || (is_graded(job) && !job->assignment->problem))
        return FAIL_INTERNAL(error, "the assignment has no known chip, or no problem");
    return 0;
}

static int run_stages(struct passage *passage, struct message *error)
{
    const struct pipeline *pipeline = passage->pipeline;
    struct job *job = &passage->job;
    if (job->request->options.kind == JOB_NONE)
        return FAIL_INTERNAL(error, "this worker does not know the job's kind");
    job->toolkit = backend_find_toolkit(job->backend, job->request->options.toolkit, error);
    job->scratch = job->toolkit ? scratch_create(pipeline->host, error) : NULL;
    if (!job->scratch)
        return -1;
    if (!stages_run(job, UNPACK, passage))
        return 0;
    if (route(job, passage->unpacked->found, error) < 0)
        return -1;
    if (job->has_left)
        return 0;
    if (!is_graded(job))
        return commands_run(job, passage->unpacked->parts, pipeline->python, error);
    bool wants_precheck = job->backend != pipeline->model && job->request->options.precheck;
    if (wants_precheck && !stages_run(job, PRECHECK, passage))
        return 0;
    return graded_run(job, &pipeline->caches, error);
}

/* A file that we could not open must not pass for one that the learner's code did not write. */
static void own_up_to_host_fault(struct job *job)
{
    int fault = job->scratch ? scratch_host_fault(job->scratch) : 0;
    enum verdict verdict = job->result->verdict;
    if (!fault || verdict == VERDICT_CANCELLED || verdict == VERDICT_SYSTEM_ERROR)
        return;
    struct message reason;
    job->result->verdict =
        JOB_BLAME_US(job, &reason, "cannot open a file of the job: %s", g_strerror(fault));
    phrase_set_message(&job->result->message, &reason);
}

static struct job_result *finish_result(struct job *job)
{
    own_up_to_host_fault(job);
    if (is_graded(job))
        graded_conclude(job);
    job->result->device_us = (double)job->device_time.spent_us;
    finding_drop_needless_hints(job->result);
    return g_steal_pointer(&job->result);
}

static struct job_result *run_on(struct pipeline *pipeline, const struct backend *backend,
                                 const struct job_request *request, int upload_fd,
                                 const struct job_owner *owner)
{
    __attribute__((cleanup(passage_clear))) struct passage passage = {
        .pipeline = pipeline,
        .job = {.backend = backend, .owner = owner, .request = request, .upload_fd = upload_fd},
    };
    struct job *job = &passage.job;
    job->result = job_result_new();
    g_mutex_init(&job->lock);
    struct message error;
    if (run_stages(&passage, &error) < 0)
        job_conclude(job, job_explain_failure(job, &error), &error);
    return job->has_left ? NULL : finish_result(job);
}

struct job_result *pipeline_run(struct pipeline *pipeline, const struct job_request *request,
                                int upload_fd, const struct job_owner *owner)
{
    return run_on(pipeline, pipeline->backend, request, upload_fd, owner);
}

struct assignment *pipeline_assign(const struct backend *backend, const struct job_request *request,
                                   const struct upload_facts *found, struct problem_list problems,
                                   struct message *refusal)
{
    cleanup_record(offer) offer = backend_offer(backend);
    return route_assign(request, found, problems, offer->socs, refusal);
}

struct own_routing {
    const struct own_job *own;
    const struct soc *soc;
    struct message refusal;
};

static void keep_own_log(void *context, const char *bytes, size_t length)
{
    const struct own_routing *routing = context;
    g_string_append_len(routing->own->log, bytes, (gssize)length);
}

static int route_own_job(void *context, const struct upload_facts *found,
                         struct assignment **assignment, struct message *error G_GNUC_UNUSED)
{
    struct own_routing *routing = context;
    const struct own_job *own = routing->own;
    struct job_request request = own->request;
    request.options.problem = own->problem->id;
    const struct problem_list problems = {(struct problem **)&own->problem, 1};
    *assignment = pipeline_assign(own->backend, &request, found, problems, &routing->refusal);
    routing->soc = *assignment ? soc_find((*assignment)->soc) : NULL;
    return 0;
}

struct job_result *pipeline_grade(struct pipeline *pipeline, const struct own_job *own)
{
    struct own_routing routing = {.own = own};
    const struct job_owner owner = {
        .context = &routing,
        .user_id = own->user_id,
        .cancel_fd = own->cancel_fd,
        .chip = own->chip,
        .on_log = keep_own_log,
        .route = route_own_job,
    };
    struct job_result *result =
        run_on(pipeline, own->backend, &own->request, own->upload_fd, &owner)
            ?: result_of_verdict(VERDICT_INVALID_SUBMISSION, &routing.refusal);
    text_set(&result->soc, routing.soc ? routing.soc->name : NULL);
    return result;
}
