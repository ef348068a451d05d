#include "kernels/model/time/profile.h"

#include <math.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "kernels/interface/npupool/profile.h"
#include "kernels/model/time/trace_file.h"

enum {
    TRACE_LIMIT = 16,
    LISTED_LINES = 10,
};

/* The interned names of the kernels that this process has traced. */
static const char *traced_kernels[TRACE_LIMIT];
static size_t trace_count;

bool profile_wants_trace(const struct npu_launch *launch)
{
    for (size_t i = 0; i < trace_count; i++)
        if (traced_kernels[i] == g_intern_string(launch->kernel_name))
            return false;
    return trace_count < TRACE_LIMIT && g_getenv(NPU_PROFILE_VARIABLE);
}

static FILE *open_in_folder(const char *name, const char *mode)
{
    g_autofree char *path = g_build_filename(g_getenv(NPU_PROFILE_VARIABLE), name, NULL);
    return fopen(path, mode);
}

static void add_trace(cJSON *record, const struct timeline *timeline)
{
    g_autofree char *name = g_strdup_printf("trace_%d_%zu.json", getpid(), trace_count);
    traced_kernels[trace_count++] = g_intern_string(timeline->launch->kernel_name);
    g_autoptr(FILE) file = open_in_folder(name, "we");
    if (!file)
        return;
    trace_file_write(timeline, file);
    json_set_text(record, "trace", name);
}

static void add_time(cJSON *object, const char *key, const struct timeline *timeline, double cycles)
{
    cJSON_AddNumberToObject(object, key, round(cycles * 1000 / timeline->soc->clock_mhz) / 1000);
}

static cJSON *describe_core(const struct timeline *timeline, const struct core_timeline *core)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddBoolToObject(object, "cube", core->core->is_cube);
    cJSON_AddBoolToObject(object, "vector", core->core->is_vector);
    cJSON_AddNumberToObject(object, "sub_block", core->core->sub_block);
    add_time(object, "us", timeline, timeline_core_cycles(timeline, core));
    for (enum npu_pipe pipe = 0; pipe < NPU_PIPE_ALL; pipe++)
        if (timeline_has_pipe(core, pipe))
            add_time(object, pipe_name(pipe), timeline, timeline_busy_cycles(timeline, core, pipe));
    return object;
}

static int costliest_first(const void *first, const void *second, void *timeline)
{
    double left = timeline_line_cycles(timeline, *(struct line_cost *const *)first);
    double right = timeline_line_cycles(timeline, *(struct line_cost *const *)second);
    return (left < right) - (left > right);
}

static void add_lines(cJSON *array, const struct timeline *timeline)
{
    GPtrArray *lines = timeline->lines.all;
    g_ptr_array_sort_with_data(lines, costliest_first, (void *)timeline);
    for (guint i = 0; i < MIN(lines->len, LISTED_LINES); i++) {
        const struct line_cost *line = lines->pdata[i];
        cJSON *object = cJSON_CreateObject();
        json_set_text(object, "file", line->site.file);
        cJSON_AddNumberToObject(object, "line", line->site.line);
        json_set_text(object, "operation", OPERATIONS[line->operation].name);
        json_set_text(object, "pipe", pipe_name(line->pipe));
        cJSON_AddNumberToObject(object, "calls", (double)line->calls);
        add_time(object, "busy_us", timeline, timeline_line_cycles(timeline, line));
        cJSON_AddItemToArray(array, object);
    }
}

void profile_write(const struct timeline *timeline, double duration_us)
{
    if (!g_getenv(NPU_PROFILE_VARIABLE))
        return;
    g_autoptr(cJSON) record = cJSON_CreateObject();
    json_set_text(record, "kernel", timeline->launch->kernel_name);
    json_set_text(record, "operator", timeline->launch->operator_type);
    cJSON_AddNumberToObject(record, "pid", getpid());
    cJSON_AddNumberToObject(record, "blocks", timeline->launch->blocks);
    cJSON_AddNumberToObject(record, "clock_mhz", timeline->soc->clock_mhz);
    cJSON_AddNumberToObject(record, "duration_us", duration_us);
    add_time(record, "memory_bound_us", timeline, timeline->traffic.bound_cycles);
    cJSON_AddNumberToObject(record, "moved_bytes", round(timeline->traffic.moved_bytes));
    cJSON *cores = cJSON_AddArrayToObject(record, "cores");
    for (size_t i = 0; i < timeline->core_count; i++)
        cJSON_AddItemToArray(cores, describe_core(timeline, &timeline->cores[i]));
    add_lines(cJSON_AddArrayToObject(record, "lines"), timeline);
    if (timeline->cores[0].trace.slices)
        add_trace(record, timeline);

    g_autofree char *text = json_print(record);
    g_autoptr(FILE) file = open_in_folder(NPU_PROFILE_LAUNCHES, "ae");
    if (file)
        fprintf(file, "%s\n", text);
}
