/* Builds the learner's sources in a scaffold of the toolkit's, and installs the package. */
#include <string.h>

#include "worker/backend/backend.h"
#include "worker/backend/toolkit.h"
#include "worker/findings/compile_findings.h"
#include "worker/graded/audit.h"
#include "worker/graded/fit.h"
#include "worker/graded/package_cache.h"
#include "worker/job/ending.h"
#include "worker/job/job.h"
#include "worker/source/compile_options.h"
#include "worker/source/definition.h"
#include "worker/source/fingerprint.h"
#include "worker/source/sources.h"

#define INPUTS "/job/sources"
#define API_HEADERS PACKAGE_VENDORS "/customize/op_api/include"

enum {
    SOURCES_LIMIT_MIB = 32,
    SOURCES_LIMIT_FILES = 2000,
    CMAKE_LIMIT_BYTES = 1 << 20,
    API_HEADERS_LIMIT_BYTES = 1 << 20,
    EXIT_TOOLKIT_FAULT = 70, /* Of build-package.sh. */
};

static int read_sources(struct job *job, struct message *error)
{
    g_auto(GStrv) paths = scratch_list(job->scratch, "project", error);
    if (!paths)
        return -1;
    job->sources = sources_new();
    size_t room = (size_t)SOURCES_LIMIT_MIB << 20;
    for (char **path = paths; *path; path++) {
        if (!source_is_wanted(*path))
            continue;
        g_autofree char *relative = g_build_filename("project", *path, NULL);
        GBytes *text = job->sources->len < SOURCES_LIMIT_FILES
                           ? scratch_read(job->scratch, relative, room, error)
                           : NULL;
        if (!text)
            return JOB_FAIL(
                job, VERDICT_INVALID_SUBMISSION, error,
                "The sources and headers exceed %d MiB or %d files, at %s. Remove what "
                "the operator does not use.",
                "源文件和头文件超过 %d MiB 或 %d 个（读到 %s 时）。请删除算子用不到的文件。",
                SOURCES_LIMIT_MIB, SOURCES_LIMIT_FILES, *path);
        room -= g_bytes_get_size(text);
        sources_add(job->sources, *path, text);
    }
    return 0;
}

static void add_source(GPtrArray *inputs, const struct source *source, const struct soc *soc)
{
    g_autofree char *path = g_build_filename("project", source->path, NULL);
    GString *retargeted = source_is_host(source) ? definition_retarget(source, soc) : NULL;
    sources_add(inputs, path,
                retargeted ? g_string_free_to_bytes(retargeted) : g_bytes_ref(source->text));
}

/* Takes ownership of the text. */
static void add_text(GPtrArray *inputs, const char *path, char *text)
{
    sources_add(inputs, path, g_bytes_new_take(text, strlen(text)));
}

static char *carry_options(struct job *job)
{
    struct message absent;
    g_autoptr(GBytes) cmake =
        scratch_read(job->scratch, "project/op_kernel/CMakeLists.txt", CMAKE_LIMIT_BYTES, &absent);
    const char *text = cmake && g_bytes_get_size(cmake) ? g_bytes_get_data(cmake, NULL) : "";
    g_autoptr(GString) dropped = g_string_new(NULL);
    char *options = compile_options_carry(text, SOURCES_SCAFFOLD, dropped);
    if (dropped->len) {
        struct message note;
        MESSAGE_SET(&note,
                    "These options in op_kernel/CMakeLists.txt are left out, since they depend on "
                    "a condition or a variable:%s",
                    "op_kernel/CMakeLists.txt 中的以下选项依赖条件或变量，未被采用：%s",
                    dropped->str);
        job_add_note(job, &note);
    }
    return options;
}

/* Returns every file that the build is given, as a `struct source` with its path under INPUTS. */
static GPtrArray *list_inputs(struct job *job, const cJSON *definition)
{
    GPtrArray *inputs = sources_new();
    for (guint i = 0; i < job->sources->len; i++)
        add_source(inputs, job->sources->pdata[i], job->soc);
    add_text(inputs, "options.cmake", carry_options(job));
    g_autofree char *entry = json_print(definition);
    add_text(inputs, "operator.json", g_strdup_printf("[%s]", entry));
    return inputs;
}

static int write_inputs(struct job *job, const GPtrArray *inputs, struct message *error)
{
    for (guint i = 0; i < inputs->len; i++) {
        const struct source *input = inputs->pdata[i];
        g_autofree char *path = g_build_filename("sources", input->path, NULL);
        if (scratch_write(job->scratch, path, source_text(input), g_bytes_get_size(input->text),
                          error) < 0)
            return -1;
    }
    return scratch_make_folder(job->scratch, "sources/project", error);
}

static char *forbidden_calls_variable(const struct job *job)
{
    GString *variable = g_string_new("NPUPOOL_FORBIDDEN_CALLS=");
    const cJSON *name;
    cJSON_ArrayForEach (name, json_member(job->problem, "forbidden_calls"))
        g_string_append_printf(variable, "%s%s", name->valuestring, name->next ? " " : "");
    return g_string_free(variable, false);
}

static int build_package(struct job *job, struct message *error)
{
    const struct sandbox_mount mounts[] = {
        {scratch_path(job->scratch, "sources"), INPUTS, SANDBOX_READ_ONLY},
        {scratch_path(job->package->scratch, PACKAGE_VENDORS), JOB_VENDORS, SANDBOX_WRITABLE},
    };
    GString *output = job->package->output;
    g_autofree char *forbidden = forbidden_calls_variable(job);
    struct job_command command = {
        .argv = (const char *const[]){(JOB_LIBEXEC "/build-package.sh"), INPUTS, job->soc->name,
                                      SOURCES_SCAFFOLD, JOB_OPP, NULL},
        .environment = (const char *const[]){forbidden, NULL},
        .mounts = mounts,
        .mount_count = G_N_ELEMENTS(mounts),
        .uses_toolkit = true,
        .is_bash_script = true,
        .output = output,
    };
    struct sandbox_usage usage;
    if (job_run(job, &command, &usage, error) < 0)
        return -1;
    if (usage.end == SANDBOX_EXITED && usage.exit_code == EXIT_TOOLKIT_FAULT)
        return FAIL_INTERNAL(error, "the toolkit could not make the scaffold or install the "
                                    "package. The log says why.");
    enum verdict verdict =
        compile_findings_read(job, output->str, !ending_is_success(&usage), error);
    if (verdict != VERDICT_NONE)
        return job_fail(job, verdict, error);
    if (ending_is_limit(&usage)) {
        struct sandbox_limits limits = job_limits(&command);
        struct ending_subject subject = {"The build", "编译"};
        return job_fail(job, ending_explain(&usage, &limits, subject, error), error);
    }
    if (!ending_is_success(&usage))
        return JOB_FAIL(job, VERDICT_COMPILE_ERROR, error, "The build failed. The log says why.",
                        "编译失败，原因见日志。");
    return 0;
}

static void add_to_key(GChecksum *key, const void *bytes, size_t length)
{
    g_checksum_update(key, (const guchar *)&length, sizeof length);
    g_checksum_update(key, bytes, (gssize)length);
}

/* Covers all that the build is given. The user is part of it, so that no two share a package. */
static char *make_key(const struct job *job, const GPtrArray *inputs)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    int64_t user_id = json_integer(job->request, "user_id", 0);
    add_to_key(key, &user_id, sizeof user_id);
    add_to_key(key, job->toolkit->folder, strlen(job->toolkit->folder));
    add_to_key(key, job->soc->name, strlen(job->soc->name));
    g_autofree char *forbidden = forbidden_calls_variable(job);
    add_to_key(key, forbidden, strlen(forbidden));
    for (guint i = 0; i < inputs->len; i++) {
        const struct source *input = inputs->pdata[i];
        add_to_key(key, input->path, strlen(input->path));
        add_to_key(key, source_text(input), g_bytes_get_size(input->text));
    }
    return g_strdup(g_checksum_get_string(key));
}

/* The earlier build's warnings still hold. */
static void reuse_package(struct job *job)
{
    static const char REUSED[] = "The sources have not changed, so your earlier build is used.\n"
                                 "源码未改动，沿用你之前的编译结果。\n";
    job_log(job, REUSED, strlen(REUSED));
    job_log(job, job->package->output->str, job->package->output->len);
    struct message unused;
    compile_findings_read(job, job->package->output->str, false, &unused);
}

static int get_package(struct job *job, const cJSON *definition, struct message *error)
{
    g_autoptr(GPtrArray) inputs = list_inputs(job, definition);
    g_autofree char *key = make_key(job, inputs);
    job->package = package_cache_find(job->packages, key);
    if (job->package) {
        reuse_package(job);
        return 0;
    }
    job->package = package_new(job->host, key, error);
    if (!job->package || write_inputs(job, inputs, error) < 0 || build_package(job, error) < 0)
        return -1;
    package_cache_add(job->packages, job->package);
    return 0;
}

static int check_generated_call(struct job *job, struct message *error)
{
    g_auto(GStrv) names = scratch_list(job->package->scratch, API_HEADERS, error);
    if (!names)
        return -1;
    g_autoptr(GString) headers = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(API_HEADERS, *name, NULL);
        g_autoptr(GBytes) header = scratch_read(job->package->scratch, path,
                                                API_HEADERS_LIMIT_BYTES - headers->len, error);
        if (!header)
            return -1;
        g_string_append(headers, g_bytes_get_data(header, NULL));
    }
    if (fit_check_call(job->problem, headers->str, error) < 0)
        return job_fail(job, VERDICT_INVALID_SUBMISSION, error);
    return 0;
}

static void add_fingerprint(struct job *job)
{
    cJSON *fingerprint = fingerprint_make(job->sources, json_member(job->problem, "starter"));
    JOB_LOCK(job);
    json_set(job->result, "fingerprint", fingerprint);
}

int stage_build(struct job *job, struct message *error)
{
    if (read_sources(job, error) < 0)
        return -1;
    if (!json_is_true(job->request, "practice"))
        add_fingerprint(job);
    if (audit_sources(job, error) < 0)
        return -1;
    /* Where the text does not tell, the problem's definition gives as good a scaffold. */
    const cJSON *wanted = json_member(job->problem, "operator");
    g_autoptr(cJSON) definition = definition_read(job->sources, json_string(wanted, "op", ""));
    if (get_package(job, definition ? definition : wanted, error) < 0)
        return -1;
    if (definition && fit_check(job->problem, definition, error) < 0)
        return job_fail(job, VERDICT_INVALID_SUBMISSION, error);
    return check_generated_call(job, error);
}
