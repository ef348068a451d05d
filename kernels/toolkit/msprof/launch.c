#include "kernels/toolkit/msprof/launch.h"

#include <csv.h>
#include <string.h>

#include "common/cleanup.h"
#include "kernels/interface/npupool/profile.h"
#include "kernels/toolkit/source/files.h"

cJSON *launches_read(const char *folder)
{
    cJSON *launches = cJSON_CreateArray();
    g_autofree char *path = g_build_filename(folder, NPU_PROFILE_LAUNCHES, NULL);
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (file && getline(&line, &capacity, file) > 0)
        cJSON_AddItemToArray(launches, cJSON_Parse(line));
    return launches;
}

const char *launch_name(const cJSON *launch)
{
    return json_string(launch, "operator", json_string(launch, "kernel", "N/A"));
}

/* A core that has both units counts as a cube core only if it multiplied matrices. */
bool core_is_on_side(const cJSON *core, enum side side)
{
    bool has_vector_unit = json_is_true(core, "vector");
    return side == SIDE_VECTOR ? has_vector_unit
                               : !has_vector_unit || json_number(core, "M", 0) > 0;
}

int launch_core_count(const cJSON *launch, enum side side)
{
    int count = 0;
    const cJSON *core;
    cJSON_ArrayForEach (core, json_member(launch, "cores"))
        count += core_is_on_side(core, side);
    return count;
}

double launch_mean_us(const cJSON *launch, enum side side, const char *key)
{
    double sum = 0;
    const cJSON *core;
    cJSON_ArrayForEach (core, json_member(launch, "cores"))
        sum += core_is_on_side(core, side) ? json_number(core, key, 0) : 0;
    return sum > 0 ? sum / launch_core_count(launch, side) : 0;
}

int64_t launch_mix_blocks(const cJSON *launch)
{
    int cube_cores = launch_core_count(launch, SIDE_CUBE);
    if (cube_cores == 0)
        return 0;
    return json_integer(launch, "blocks", 0) * launch_core_count(launch, SIDE_VECTOR) / cube_cores;
}

int launch_move_trace(const cJSON *launch, const char *folder, const char *path,
                      struct message *error)
{
    const char *name = json_string(launch, "trace", NULL);
    if (!name)
        return 0;
    g_autofree char *source = g_build_filename(folder, name, NULL);
    if (file_make_folders(path, error) < 0)
        return -1;
    return rename(source, path) < 0 ? FAIL_ERRNO(error, "cannot write %s", path) : 0;
}

void row_add_text(GString *row, const char *text)
{
    if (strpbrk(text, ",\"\r\n")) {
        size_t length = csv_write(NULL, 0, text, strlen(text));
        g_string_set_size(row, row->len + length);
        csv_write(row->str + row->len - length, length, text, strlen(text));
    } else {
        g_string_append(row, text);
    }
    g_string_append_c(row, ',');
}

void row_add_pipe(GString *row, double busy_us, double core_us)
{
    g_string_append_printf(row, "%.3f,%.3f,", busy_us, core_us > 0 ? busy_us / core_us : 0);
}
