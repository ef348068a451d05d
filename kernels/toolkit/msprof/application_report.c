#include <inttypes.h>

#include "kernels/toolkit/msprof/reports.h"
#include "kernels/toolkit/source/files.h"

/* Scripts count these columns from either end, so none may be added or left out. */
static const char SUMMARY_HEADER[] =
    "Device_id,Model ID,Task ID,Stream ID,Op Name,OP Type,OP State,Task Type,Task Start Time(us),"
    "Task Duration(us),Task Wait Time(us),Block Dim,Mix Block Dim,HF32 Eligible,Input Shapes,"
    "Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,Context ID,"
    "aicore_time(us),aic_total_cycles,aic_mac_time(us),aic_mac_ratio,aic_scalar_time(us),"
    "aic_scalar_ratio,aic_mte1_time(us),aic_mte1_ratio,aic_mte2_time(us),aic_mte2_ratio,"
    "aic_fixpipe_time(us),aic_fixpipe_ratio,aic_icache_miss_rate,aiv_time(us),aiv_total_cycles,"
    "aiv_vec_time(us),aiv_vec_ratio,aiv_scalar_time(us),aiv_scalar_ratio,aiv_mte2_time(us),"
    "aiv_mte2_ratio,aiv_mte3_time(us),aiv_mte3_ratio,aiv_icache_miss_rate,cube_utilization(%)\n";
static const char STATISTIC_HEADER[] = "Device_id,OP Type,Core Type,Count,Total Time(us),"
                                       "Min Time(us),Avg Time(us),Max Time(us),Ratio(%)\n";

static const char *const PIPES[][6] = {
    [SIDE_CUBE] = {"M", "S", "MTE1", "MTE2", "FIX"},
    [SIDE_VECTOR] = {"V", "S", "MTE2", "MTE3"},
};

static double duration_us(const cJSON *launch)
{
    return json_number(launch, "duration_us", 0);
}

static const char *task_type(const cJSON *launch)
{
    if (launch_mix_blocks(launch))
        return "MIX_AIC";
    return json_is_true(cJSON_GetArrayItem(json_member(launch, "cores"), 0), "cube")
               ? "AI_CORE"
               : "AI_VECTOR_CORE";
}

static void add_side(GString *table, const cJSON *launch, enum side side)
{
    double core_us = launch_mean_us(launch, side, "us");
    g_string_append_printf(table, "%.3f,%.0f,", core_us,
                           core_us * launch_core_count(launch, side) *
                               json_number(launch, "clock_mhz", 0));
    for (const char *const *pipe = PIPES[side]; *pipe; pipe++)
        row_add_pipe(table, launch_mean_us(launch, side, *pipe), core_us);
    g_string_append(table, "0.000,");
}

/* The model knows nothing of the host's time, so each launch starts as the one before it ends. */
static char *summary_table(const cJSON *launches)
{
    GString *table = g_string_new(SUMMARY_HEADER);
    int task = 0;
    double start_us = 0;
    const cJSON *launch;
    cJSON_ArrayForEach (launch, launches) {
        g_string_append_printf(table, "0,%" PRIu32 ",%d,0,", UINT32_MAX, task++);
        row_add_text(table, launch_name(launch));
        row_add_text(table, launch_name(launch));
        g_string_append_printf(table,
                               "dynamic,%s,%.3f\t,%.3f,0,%" PRId64 ",%" PRId64
                               ",NO,N/A,N/A,N/A,N/A,N/A,N/A,N/A,",
                               task_type(launch), start_us, duration_us(launch),
                               json_integer(launch, "blocks", 0), launch_mix_blocks(launch));
        add_side(table, launch, SIDE_CUBE);
        add_side(table, launch, SIDE_VECTOR);
        g_string_append_printf(table, "%.3f\n",
                               100 * launch_mean_us(launch, SIDE_CUBE, "us") / duration_us(launch));
        start_us += duration_us(launch);
    }
    return g_string_free(table, false);
}

static void add_statistic(GString *table, const cJSON *launches, const cJSON *first)
{
    int count = 0;
    double everything_us = 0, total_us = 0, least_us = duration_us(first), most_us = 0;
    const cJSON *launch;
    cJSON_ArrayForEach (launch, launches) {
        everything_us += duration_us(launch);
        if (!g_str_equal(launch_name(launch), launch_name(first)))
            continue;
        count++;
        total_us += duration_us(launch);
        least_us = MIN(least_us, duration_us(launch));
        most_us = MAX(most_us, duration_us(launch));
    }
    g_string_append(table, "0,");
    row_add_text(table, launch_name(first));
    g_string_append_printf(table, "%s,%d,%.3f,%.3f,%.3f,%.3f,%.3f\n", task_type(first), count,
                           total_us, least_us, total_us / count, most_us,
                           100 * total_us / everything_us);
}

static char *statistic_table(const cJSON *launches)
{
    GString *table = g_string_new(STATISTIC_HEADER);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *launch;
    cJSON_ArrayForEach (launch, launches)
        if (g_hash_table_add(names, (void *)launch_name(launch)))
            add_statistic(table, launches, launch);
    return g_string_free(table, false);
}

static const cJSON *longest_traced(const cJSON *launches)
{
    const cJSON *longest = NULL, *launch;
    cJSON_ArrayForEach (launch, launches)
        if (json_member(launch, "trace") && duration_us(launch) > duration_us(longest))
            longest = launch;
    return longest;
}

static char *result_path(const struct results *results, const char *stem, const char *suffix)
{
    return g_strdup_printf("%s/mindstudio_profiler_output/%s_%s.%s", results->folder, stem,
                           results->stamp, suffix);
}

/* Takes ownership of the text. */
static int write_result(const struct results *results, const char *stem, const char *suffix,
                        char *text, struct message *error)
{
    g_autofree char *owned = text;
    g_autofree char *path = result_path(results, stem, suffix);
    return file_write(path, owned, 0644, error);
}

int application_report_write(const struct results *results, struct message *error)
{
    const cJSON *launches = results->launches;
    const cJSON *longest = longest_traced(launches);
    g_autofree char *trace = result_path(results, "msprof", "json");
    if (write_result(results, "op_summary", "csv", summary_table(launches), error) < 0 ||
        write_result(results, "op_statistic", "csv", statistic_table(launches), error) < 0)
        return -1;
    if (longest && write_result(results, "estimate", "json", json_print(longest), error) < 0)
        return -1;
    return launch_move_trace(longest, results->records, trace, error);
}
