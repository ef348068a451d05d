/* Builds the learner's sources in a scaffold of the toolkit's, and installs the package. */
#include <string.h>

#include "common/project/ops_info.h"
#include "worker/backend/ending.h"
#include "worker/findings/compile_findings.h"
#include "worker/graded/audit.h"
#include "worker/graded/fit.h"
#include "worker/graded/grading.h"
#include "worker/programs/unpack/exchange.h"
#include "worker/source/fingerprint.h"

#define INPUTS "/job/sources"
#define PACKAGE PACKAGE_VENDORS "/customize"
#define API_HEADERS PACKAGE "/op_api/include"

enum {
    INSPECTION_LIMIT_BYTES = 8 << 20,
    API_HEADERS_LIMIT_BYTES = 1 << 20,
    OPS_INFO_LIMIT_BYTES = 4 << 20,
    EXIT_TOOLKIT_FAULT = 70, /* Of build-package.sh. */
};

static enum verdict read_sources(struct grading *grading, struct message *message)
{
    g_auto(GStrv) paths = scratch_list(grading->job->scratch, "project", message);
    if (!paths)
        return job_explain_failure(grading->job, message);
    grading->sources = sources_new();
    size_t room = (size_t)SOURCES_LIMIT_MIB << 20;
    for (char **path = paths; *path; path++) {
        if (!source_is_wanted(*path))
            continue;
        g_autofree char *relative = g_build_filename("project", *path, NULL);
        GBytes *text = grading->sources->len < SOURCES_LIMIT_FILES
                           ? scratch_read(grading->job->scratch, relative, room, message)
                           : NULL;
        if (!text)
            return VERDICT(
                VERDICT_INVALID_SUBMISSION, message,
                "The sources and headers exceed %d MiB or %d files, at %s. Remove what "
                "the operator does not use.",
                "源文件和头文件超过 %d MiB 或 %d 个（读到 %s 时）。请删除算子用不到的文件。",
                SOURCES_LIMIT_MIB, SOURCES_LIMIT_FILES, *path);
        room -= g_bytes_get_size(text);
        sources_add(grading->sources, *path, text);
    }
    return VERDICT_NONE;
}

static struct inspection *read_inspection(const struct grading *grading, struct message *error)
{
    g_autoptr(GBytes) text = scratch_read(
        grading->job->scratch, UNPACK_FOLDER "/" UNPACK_INSPECTION, INSPECTION_LIMIT_BYTES, error);
    cleanup_record(inspection) inspection =
        text ? record_parse(inspection_type(), g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                            UNPACK_INSPECTION, error)
             : NULL;
    if (!inspection || inspection->sources.count == grading->sources->len)
        return g_steal_pointer(&inspection);
    message_set_english(error, "the unpacker's report is not of the project's sources");
    return NULL;
}

static void add_source(GPtrArray *inputs, const struct source *source,
                       const struct source_configs *configs, const struct soc *soc)
{
    g_autofree char *path = g_build_filename("project", source->path, NULL);
    GString *retargeted = source_is_host(source) ? inspection_retarget(source, configs, soc) : NULL;
    sources_add(inputs, path,
                retargeted ? g_string_free_to_bytes(retargeted) : g_bytes_ref(source->text));
}

/* Takes ownership of the text. */
static void add_text(GPtrArray *inputs, const char *path, char *text)
{
    sources_add(inputs, path, g_bytes_new_take(text, strlen(text)));
}

static void note_dropped_options(struct job *job, const char *dropped)
{
    struct message note;
    MESSAGE_SET(&note,
                "These options in op_kernel/CMakeLists.txt are left out, since they depend on "
                "a condition or a variable:%s",
                "op_kernel/CMakeLists.txt 中的以下选项依赖条件或变量，未被采用：%s", dropped);
    job_add_note(job, &note);
}

/* Returns every file that the build is given, as a `struct source` with its path under INPUTS. */
static GPtrArray *list_inputs(struct grading *grading, const struct inspection *inspection)
{
    GPtrArray *inputs = sources_new();
    for (guint i = 0; i < grading->sources->len; i++)
        add_source(inputs, grading->sources->pdata[i], inspection->sources.items[i]->configs,
                   grading->job->soc);
    add_text(inputs, "options.cmake", g_strdup(inspection->options));
    if (*inspection->dropped_options)
        note_dropped_options(grading->job, inspection->dropped_options);
    g_autofree char *entry = record_print(operator_definition_type(), grading->problem->definition);
    add_text(inputs, "operator.json", g_strdup_printf("[%s]", entry));
    return inputs;
}

static int write_inputs(struct grading *grading, const GPtrArray *inputs, struct message *error)
{
    for (guint i = 0; i < inputs->len; i++) {
        const struct source *input = inputs->pdata[i];
        g_autofree char *path = g_build_filename("sources", input->path, NULL);
        if (scratch_write(grading->job->scratch, path, source_text(input),
                          g_bytes_get_size(input->text), error) < 0)
            return -1;
    }
    return scratch_make_folder(grading->job->scratch, "sources/project", error);
}

static char *forbidden_calls_variable(const struct grading *grading)
{
    GString *variable = g_string_new("NPUPOOL_FORBIDDEN_CALLS=");
    const struct text_list names = grading->problem->forbidden_calls;
    for (size_t i = 0; i < names.count; i++)
        g_string_append_printf(variable, "%s%s", i ? " " : "", names.items[i]);
    return g_string_free(variable, false);
}

static enum verdict build_package(struct grading *grading, struct message *message)
{
    const struct sandbox_mount mounts[] = {
        {scratch_path(grading->job->scratch, "sources"), INPUTS, SANDBOX_READ_ONLY},
        {scratch_path(grading->package->scratch, PACKAGE_VENDORS), PACKAGE_OPP_VENDORS,
         SANDBOX_WRITABLE},
    };
    GString *output = grading->package->output;
    g_autofree char *forbidden = forbidden_calls_variable(grading);
    const struct program program = {
        .argv = (const char *const[]){(PROGRAM_LIBEXEC "/build-package.sh"), INPUTS,
                                      grading->job->soc->name, SOURCES_SCAFFOLD, PACKAGE_OPP, NULL},
        .environment = (const char *const[]){forbidden, NULL},
        .mounts = mounts,
        .mount_count = G_N_ELEMENTS(mounts),
        .toolkit = grading->job->toolkit,
        .is_bash_script = true,
        .output = output,
    };
    struct program_end end;
    if (job_run(grading->job, program, &end, message) < 0)
        return job_explain_failure(grading->job, message);
    if (end.usage.end == SANDBOX_EXITED && end.usage.exit_code == EXIT_TOOLKIT_FAULT)
        return JOB_BLAME_US(grading->job, message,
                            "the toolkit could not make the scaffold or install the "
                            "package. The log says why.");
    enum verdict verdict = compile_findings_read(grading->job, grading->sources, output->str,
                                                 !ending_is_success(&end.usage), message);
    if (verdict != VERDICT_NONE)
        return verdict;
    if (ending_is_limit(&end.usage)) {
        struct ending_subject subject = {"The build", "编译"};
        return ending_explain(&end.usage, &end.limits, subject, message);
    }
    if (!ending_is_success(&end.usage))
        return VERDICT(VERDICT_COMPILE_ERROR, message, "The build failed. The log says why.",
                       "编译失败，原因见日志。");
    return VERDICT_NONE;
}

static void add_to_key(GChecksum *key, const void *bytes, size_t length)
{
    g_checksum_update(key, (const guchar *)&length, sizeof length);
    g_checksum_update(key, bytes, (gssize)length);
}

/* Covers all that the build is given. The user is part of it, so that no two share a package. */
static char *make_key(const struct grading *grading, const GPtrArray *inputs)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    int64_t user_id = grading->job->owner->user_id;
    add_to_key(key, &user_id, sizeof user_id);
    add_to_key(key, grading->job->toolkit->folder, strlen(grading->job->toolkit->folder));
    add_to_key(key, grading->job->soc->name, strlen(grading->job->soc->name));
    g_autofree char *forbidden = forbidden_calls_variable(grading);
    add_to_key(key, forbidden, strlen(forbidden));
    for (guint i = 0; i < inputs->len; i++) {
        const struct source *input = inputs->pdata[i];
        add_to_key(key, input->path, strlen(input->path));
        add_to_key(key, source_text(input), g_bytes_get_size(input->text));
    }
    return g_strdup(g_checksum_get_string(key));
}

/* The earlier build's warnings still hold. */
static void reuse_package(struct grading *grading)
{
    static const char REUSED[] = "The sources have not changed, so your earlier build is used.\n"
                                 "源码未改动，沿用你之前的编译结果。\n";
    job_log(grading->job, REUSED, strlen(REUSED));
    job_log(grading->job, grading->package->output->str, grading->package->output->len);
    struct message unused;
    compile_findings_read(grading->job, grading->sources, grading->package->output->str, false,
                          &unused);
}

static enum verdict get_package(struct grading *grading, const struct inspection *inspection,
                                struct message *message)
{
    g_autoptr(GPtrArray) inputs = list_inputs(grading, inspection);
    g_autofree char *key = make_key(grading, inputs);
    grading->package = package_cache_find(grading->packages, key);
    if (grading->package) {
        reuse_package(grading);
        return VERDICT_NONE;
    }
    grading->package = package_new(grading->job->backend->host, key, message);
    if (!grading->package || write_inputs(grading, inputs, message) < 0)
        return job_explain_failure(grading->job, message);
    enum verdict verdict = build_package(grading, message);
    if (verdict == VERDICT_NONE)
        package_cache_add(grading->packages, grading->package);
    return verdict;
}

static enum verdict check_generated_call(struct grading *grading, struct message *message)
{
    g_auto(GStrv) names = scratch_list(grading->package->scratch, API_HEADERS, message);
    if (!names)
        return job_explain_failure(grading->job, message);
    g_autoptr(GString) headers = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(API_HEADERS, *name, NULL);
        g_autoptr(GBytes) header = scratch_read(grading->package->scratch, path,
                                                API_HEADERS_LIMIT_BYTES - headers->len, message);
        if (!header)
            return job_explain_failure(grading->job, message);
        g_string_append(headers, g_bytes_get_data(header, NULL));
    }
    if (fit_check_call(grading->problem, headers->str, message) < 0)
        return VERDICT_INVALID_SUBMISSION;
    return VERDICT_NONE;
}

/* The build has run op_host, and so knows the learner's definition however it is written. */
static enum verdict check_fit(struct grading *grading, struct message *message)
{
    struct message misfit, call;
    g_autofree char *path = ops_info_path(PACKAGE, grading->job->soc);
    g_autoptr(GBytes) text =
        scratch_read(grading->package->scratch, path, OPS_INFO_LIMIT_BYTES, &misfit);
    g_autoptr(cJSON) listed = text ? cJSON_Parse(g_bytes_get_data(text, NULL)) : NULL;
    const struct problem *problem = grading->problem;
    cleanup_record(operator_definition) definition = ops_info_find(listed, problem->definition->op);
    if (!definition || fit_check(problem, definition, &misfit) == 0)
        return check_generated_call(grading, message);
    bool call_differs = check_generated_call(grading, &call) == VERDICT_INVALID_SUBMISSION;
    message_format(message->en, "%s%s%s", misfit.en, call_differs ? " " : "",
                   call_differs ? call.en : "");
    message_format(message->zh, "%s%s", misfit.zh, call_differs ? call.zh : "");
    return VERDICT_INVALID_SUBMISSION;
}

enum verdict stage_build(void *context, struct message *message)
{
    struct grading *grading = context;
    enum verdict verdict = read_sources(grading, message);
    if (verdict != VERDICT_NONE)
        return verdict;
    struct job *job = grading->job;
    cleanup_record(inspection) inspection = read_inspection(grading, message);
    if (!inspection)
        return job_explain_failure(job, message);
    if (!job->request->options.practice)
        job->result->fingerprint =
            fingerprint_make(grading->sources, inspection, grading->problem->starter);
    return audit_sources(grading, inspection, message) ?: get_package(grading, inspection, message) ?: check_fit(grading, message);
}
