/*
 * Drives the sandbox library for the tests. Each line of standard input is a JSON request, and
 * each gets one line of JSON in answer. All requests share one host and one scratch folder.
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "sandbox/sandbox.h"
#include "sandbox/scratch.h"

static const char *const END_NAMES[] = {
    [SANDBOX_EXITED] = "exited",        [SANDBOX_SIGNALLED] = "signalled",
    [SANDBOX_WALL_TIME_LIMIT] = "wall", [SANDBOX_CPU_TIME_LIMIT] = "cpu",
    [SANDBOX_MEMORY_LIMIT] = "memory",  [SANDBOX_PROCESS_LIMIT] = "processes",
    [SANDBOX_DISK_LIMIT] = "disk",      [SANDBOX_OUTPUT_LIMIT] = "output",
    [SANDBOX_CANCELLED] = "cancelled",
};

static struct sandbox_host *host;
static struct scratch *scratch;

static cJSON *answer_with(const char *key, cJSON *value)
{
    cJSON *answer = cJSON_CreateObject();
    json_set(answer, key, value);
    return answer;
}

static cJSON *answer_error(const struct message *error)
{
    return answer_with("error", json_text(error->en));
}

static const char **strings_of(const cJSON *array)
{
    const char **strings = g_new0(const char *, cJSON_GetArraySize(array) + 1);
    for (int i = 0; i < cJSON_GetArraySize(array); i++)
        strings[i] = cJSON_GetArrayItem(array, i)->valuestring;
    return strings;
}

static struct sandbox_mount *mounts_of(const cJSON *array)
{
    struct sandbox_mount *mounts = g_new0(struct sandbox_mount, cJSON_GetArraySize(array));
    for (int i = 0; i < cJSON_GetArraySize(array); i++) {
        const cJSON *mount = cJSON_GetArrayItem(array, i);
        mounts[i].source = json_string(mount, "source", "");
        mounts[i].target = json_string(mount, "target", "");
        mounts[i].access = json_integer(mount, "access", SANDBOX_READ_ONLY);
    }
    return mounts;
}

static void collect_output(void *output, const char *bytes, size_t length)
{
    g_string_append_len(output, bytes, length);
}

static void *run(void *request)
{
    g_autofree const char **argv = strings_of(json_member(request, "argv"));
    g_autofree const char **environment = strings_of(json_member(request, "environment"));
    g_autofree struct sandbox_mount *mounts = mounts_of(json_member(request, "mounts"));
    g_autoptr(GString) output = g_string_new("");
    cleanup_fd int cancel_fd = open(json_string(request, "cancel_fifo", ""), O_RDWR | O_CLOEXEC);
    const struct sandbox_command command = {
        .argv = argv,
        .environment = environment,
        .directory = json_string(request, "directory", NULL),
        .mounts = mounts,
        .mount_count = cJSON_GetArraySize(json_member(request, "mounts")),
        .limits = {.wall_ms = json_integer(request, "wall_ms", 120000),
                   .cpu_ms = json_integer(request, "cpu_ms", 60000),
                   .memory_bytes = json_integer(request, "memory_bytes", 1 << 30),
                   .disk_bytes = json_integer(request, "disk_bytes", 64 << 20),
                   .output_bytes = json_integer(request, "output_bytes", 1 << 20),
                   .processes = json_integer(request, "processes", 256)},
        .cancel_fd = cancel_fd,
        .on_output = collect_output,
        .context = output,
    };
    struct sandbox_usage usage;
    struct message error;
    if (sandbox_run(host, &command, &usage, &error) < 0)
        return answer_error(&error);
    cJSON *answer = answer_with("output", json_text(output->str));
    cJSON_AddStringToObject(answer, "end", END_NAMES[usage.end]);
    cJSON_AddNumberToObject(answer, "exit_code", usage.exit_code);
    cJSON_AddNumberToObject(answer, "signal", usage.signal);
    cJSON_AddNumberToObject(answer, "wall_us", usage.wall_us);
    cJSON_AddNumberToObject(answer, "cpu_us", usage.cpu_us);
    cJSON_AddNumberToObject(answer, "peak_memory_bytes", usage.peak_memory_bytes);
    return answer;
}

static cJSON *run_together(const cJSON *requests)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (cJSON *request = requests->child->next; request; request = request->next)
        g_ptr_array_add(threads, g_thread_new("sandbox", run, request));
    cJSON *answers = cJSON_CreateArray();
    cJSON_AddItemToArray(answers, run(requests->child));
    for (unsigned i = 0; i < threads->len; i++)
        cJSON_AddItemToArray(answers, g_thread_join(threads->pdata[i]));
    return answers;
}

static cJSON *use_scratch(const char *call, const char *path, const cJSON *request)
{
    struct message error;
    if (g_str_equal(call, "read")) {
        g_autoptr(GBytes) bytes = scratch_read(scratch, path, 100, &error);
        return bytes ? json_text(g_bytes_get_data(bytes, NULL)) : answer_error(&error);
    }
    if (g_str_equal(call, "list")) {
        g_auto(GStrv) paths = scratch_list(scratch, path, &error);
        return paths ? cJSON_CreateStringArray((const char *const *)paths, g_strv_length(paths))
                     : answer_error(&error);
    }
    const char *text = json_string(request, "text", "");
    int result = g_str_equal(call, "write")
                     ? scratch_write(scratch, path, text, strlen(text), &error)
                     : scratch_make_folder(scratch, path, &error);
    return result < 0 ? answer_error(&error) : json_text(scratch_path(scratch, path));
}

static cJSON *serve(cJSON *request)
{
    const char *call = json_string(request, "call", "");
    const char *path = json_string(request, "path", "");
    if (g_str_equal(call, "run"))
        return run_together(json_member(request, "commands"));
    if (g_str_equal(call, "hide")) {
        sandbox_host_hide(host, path);
        return cJSON_CreateNull();
    }
    return use_scratch(call, path, request);
}

static void print_answer(cJSON *answer)
{
    g_autofree char *text = json_print(answer);
    puts(text);
    fflush(stdout);
    cJSON_Delete(answer);
}

int main(void)
{
    struct message error;
    host = sandbox_host_open(&error);
    scratch = host ? scratch_create(host, &error) : NULL;
    if (!scratch) {
        print_answer(answer_error(&error));
        return EXIT_FAILURE;
    }
    print_answer(answer_with("cgroup", cJSON_CreateNumber(sandbox_host_cgroup_version(host))));
    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        g_autoptr(cJSON) request = json_parse(line, strlen(line), "request", &error);
        print_answer(request ? serve(request) : answer_error(&error));
    }
    scratch_destroy_soon(scratch);
    sandbox_host_close(host);
    return EXIT_SUCCESS;
}
