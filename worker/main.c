/* npu-worker: the command line. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/http.h"
#include "common/record/check.h"
#include "common/repository/kinds.h"
#include "worker/doctor/doctor.h"
#include "worker/local.h"
#include "worker/pipeline/pipeline.h"
#include "worker/pool/slots.h"

enum {
    EXIT_USAGE = 2,
    SLOT_LIMIT = 1024,
    SLOTS_UNSET = G_MININT,
};

static const char SUMMARY[] =
    "Builds, runs and grades the jobs of an npupool server.\n\n"
    "  npu-worker --server URL --token-file FILE   Serve a pool\n"
    "  npu-worker doctor                           Check this host, and grade a known-good kernel\n"
    "  npu-worker local [--job JSON] ARCHIVE       Run one job with no server, as JSON lines";

struct options {
    char *server_url;
    char *token_file;
    char *ca_file;
    struct backend_options backend;
    int slots;
    char *name;
    int idle_exit_s;
    gboolean stops_on_sigcont;
    char *python;
    char *job;
    char *artifacts;
    GStrv words;
};

static void options_clear(struct options *options)
{
    g_free(options->server_url);
    g_free(options->token_file);
    g_free(options->ca_file);
    g_free(options->backend.name);
    g_strfreev(options->backend.toolkit_folders);
    g_free(options->backend.chips);
    g_free(options->backend.sysroot);
    g_free(options->backend.downloads);
    g_free(options->python);
    g_free(options->name);
    g_free(options->job);
    g_free(options->artifacts);
    g_strfreev(options->words);
}

static int parse_options(int argc, char **argv, struct options *options, struct message *error)
{
    /* GLib passes file names on as they are, whatever the locale, so every text is taken as one. */
    const GOptionEntry entries[] = {
        {"server", 0, 0, G_OPTION_ARG_FILENAME, &options->server_url, "The pool's address", "URL"},
        {"token-file", 0, 0, G_OPTION_ARG_FILENAME, &options->token_file,
         "A copy of the server's worker.token", "FILE"},
        {"ca-file", 0, 0, G_OPTION_ARG_FILENAME, &options->ca_file,
         "Trust this certificate authority for an https server", "FILE"},
        {"backend", 0, 0, G_OPTION_ARG_FILENAME, &options->backend.name,
         "What runs the kernels (default: cpu)", "cpu|npu"},
        {"toolkit-dir", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->backend.toolkit_folders,
         "For npu: a CANN toolkit to offer, the default first (default: all that are found)",
         "FOLDER"},
        {"chips", 0, 0, G_OPTION_ARG_FILENAME, &options->backend.chips,
         "For npu: use only these, each the N of /dev/davinciN (default: all)", "N,N"},
        {"sysroot", 0, 0, G_OPTION_ARG_FILENAME, &options->backend.sysroot,
         "For npu: where the host's /dev and driver are (default: /)", "FOLDER"},
        {"downloads", 0, 0, G_OPTION_ARG_FILENAME, &options->backend.downloads,
         "For npu: what the builds of " REPOSITORY_NAMES(" and ") " would download", "FOLDER"},
        {"slots", 0, 0, G_OPTION_ARG_INT, &options->slots,
         "Jobs to run at once (default: 1, or 2 for each chip)", "N"},
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &options->python,
         "The Python environment of projects' own tests (default: $NPUPOOL_PYTHON)", "FOLDER"},
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &options->name,
         "What the pool calls this worker (default: HOST-BACKEND)", "NAME"},
        {"idle-exit", 0, 0, G_OPTION_ARG_INT, &options->idle_exit_s,
         "Leave after this long without a job (default: stay)", "SECONDS"},
        {"stop-on-sigcont", 0, 0, G_OPTION_ARG_NONE, &options->stops_on_sigcont,
         "Give the jobs back and end on SIGCONT, with which Slurm begins to end a job", NULL},
        {"job", 0, 0, G_OPTION_ARG_FILENAME, &options->job,
         "For local: kind, command, op, unit, problem, practice, soc, toolkit, precheck and time_limit_s",
         "JSON"},
        {"artifacts", 0, 0, G_OPTION_ARG_FILENAME, &options->artifacts,
         "For local: where to put a tar.gz of what the job wrote", "FILE"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->words, NULL,
         "[doctor | local ARCHIVE]"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, SUMMARY);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &cause))
        return FAIL_INTERNAL(error, "%s", cause->message);
    if (options->slots != SLOTS_UNSET && (options->slots < 1 || options->slots > SLOT_LIMIT))
        return FAIL_INTERNAL(error, "--slots takes a number from 1 to %d", SLOT_LIMIT);
    if (options->idle_exit_s < 0)
        return FAIL_INTERNAL(error, "--idle-exit takes a number of seconds");
    return options->ca_file ? http_trust_authority(options->ca_file, error) : 0;
}

static bool is_command(const struct options *options, const char *name, guint argument_count)
{
    return options->words && g_strv_length(options->words) == argument_count + 1 &&
           strcmp(options->words[0], name) == 0;
}

static int run_local(struct pipeline *pipeline, const struct options *options,
                     struct message *error)
{
    const char *text = options->job ? options->job : "{}";
    g_autoptr(cJSON) json = json_parse(text, strlen(text), "--job", error);
    if (!json)
        return -1;
    cleanup_record(job_request) request = record_from_checked_json(job_request_type(), json, error);
    if (!request)
        return message_place("--job", error);
    return local_run(pipeline, request, options->words[1], options->artifacts, error);
}

/* A worker that the server started finds its token in the server's own folder. */
static void hide_token(struct pipeline *pipeline, const char *token_file)
{
    g_autofree char *folder = g_path_get_dirname(token_file);
    g_autofree char *admin_token = g_build_filename(folder, "admin.token", NULL);
    sandbox_host_hide(pipeline->host,
                      g_file_test(admin_token, G_FILE_TEST_EXISTS) ? folder : token_file);
}

/* With two slots for a chip, one job builds while another runs. */
static int count_slots(const struct pipeline *pipeline, const struct options *options)
{
    if (options->slots != SLOTS_UNSET)
        return options->slots;
    cleanup_record(offer) offer = backend_offer(pipeline->backend);
    return MAX(2 * (int)offer->chips.count, 1);
}

static int run_jobs(const struct options *options, struct message *error)
{
    struct pipeline *pipeline = pipeline_open(&options->backend, error);
    if (!pipeline)
        return -1;
    if (options->token_file)
        hide_token(pipeline, options->token_file);
    struct slots_options slots = {
        options->server_url, options->token_file,  count_slots(pipeline, options),
        options->name,       options->idle_exit_s, options->stops_on_sigcont};
    const char *python = options->python ? options->python : g_getenv("NPUPOOL_PYTHON");
    int status = python && *python ? pipeline_use_python(pipeline, python, error) : 0;
    if (status == 0)
        status = options->words ? run_local(pipeline, options, error)
                                : slots_serve(pipeline, &slots, error);
    pipeline_close(pipeline);
    return status;
}

static int complain(const char *text, int status)
{
    fprintf(stderr, "npu-worker: %s\n", text);
    return status;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    __attribute__((cleanup(options_clear))) struct options options = {.slots = SLOTS_UNSET};
    struct message error;
    if (parse_options(argc, argv, &options, &error) < 0)
        return complain(error.en, EXIT_USAGE);
    if (is_command(&options, "doctor", 0))
        return doctor_run(&options.backend);
    bool serves = !options.words && options.server_url && options.token_file;
    if (!serves && !is_command(&options, "local", 1))
        return complain("give --server and --token-file, or a command. --help lists them.",
                        EXIT_USAGE);
    if (run_jobs(&options, &error) < 0)
        return complain(message_localized(&error), EXIT_FAILURE);
    return EXIT_SUCCESS;
}
