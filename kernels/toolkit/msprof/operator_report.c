#include <inttypes.h>
#include <stdio.h>

#include "kernels/toolkit/msprof/reports.h"
#include "kernels/toolkit/source/files.h"

static const char BASIC_HEADER[] = "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,"
                                   "Device Id,Pid,Current Freq,Rated Freq\n";
static const char PIPE_HEADER[] =
    "block_id,sub_block_id,aic_time(us),aic_total_cycles,aic_cube_time(us),aic_cube_ratio,"
    "aic_scalar_time(us),aic_scalar_ratio,aic_mte1_time(us),aic_mte1_ratio,aic_mte2_time(us),"
    "aic_mte2_ratio,aic_mte3_time(us),aic_mte3_ratio,aic_fixpipe_time(us),aic_fixpipe_ratio,"
    "aic_icache_miss_rate,aiv_time(us),aiv_total_cycles,aiv_vec_time(us),aiv_vec_ratio,"
    "aiv_scalar_time(us),aiv_scalar_ratio,aiv_mte2_time(us),aiv_mte2_ratio,aiv_mte3_time(us),"
    "aiv_mte3_ratio,aiv_icache_miss_rate\n";

static const char *const PIPES[][7] = {
    [SIDE_CUBE] = {"M", "S", "MTE1", "MTE2", "MTE3", "FIX"},
    [SIDE_VECTOR] = {"V", "S", "MTE2", "MTE3"},
};

static const char *operator_type(const cJSON *launch)
{
    if (launch_mix_blocks(launch))
        return "mix";
    return launch_core_count(launch, SIDE_CUBE) ? "cube" : "vector";
}

static char *basic_table(const cJSON *launch)
{
    GString *table = g_string_new(BASIC_HEADER);
    row_add_text(table, launch_name(launch));
    g_string_append_printf(table, "%s,%f,%" PRId64 ",", operator_type(launch),
                           json_number(launch, "duration_us", 0),
                           json_integer(launch, "blocks", 0));
    if (launch_mix_blocks(launch))
        g_string_append_printf(table, "%" PRId64 ",", launch_mix_blocks(launch));
    else
        row_add_text(table, "NA");
    int64_t clock_mhz = json_integer(launch, "clock_mhz", 0);
    g_string_append_printf(table, "0,%" PRId64 ",%" PRId64 ",%" PRId64 "\n",
                           json_integer(launch, "pid", 0), clock_mhz, clock_mhz);
    return g_string_free(table, false);
}

static void add_side(GString *table, const cJSON *core, enum side side, double clock_mhz)
{
    if (!core_is_on_side(core, side)) {
        for (size_t i = 0; i < 3 + 2 * g_strv_length((char **)PIPES[side]); i++)
            row_add_text(table, "NA");
        return;
    }
    double core_us = json_number(core, "us", 0);
    g_string_append_printf(table, "%.3f,%.0f,", core_us, core_us * clock_mhz);
    for (const char *const *pipe = PIPES[side]; *pipe; pipe++)
        row_add_pipe(table, json_number(core, *pipe, 0), core_us);
    row_add_text(table, "0.000");
}

static char *pipe_table(const cJSON *launch)
{
    GString *table = g_string_new(PIPE_HEADER);
    bool has_cube_cores = launch_core_count(launch, SIDE_CUBE) > 0;
    int block = -1;
    const cJSON *core;
    cJSON_ArrayForEach (core, json_member(launch, "cores")) {
        bool is_cube = core_is_on_side(core, SIDE_CUBE);
        block += json_is_true(core, "cube") || !has_cube_cores;
        g_string_append_printf(table, "%d,%s%" PRId64 ",", block, is_cube ? "cube" : "vector",
                               json_integer(core, "sub_block", 0));
        add_side(table, core, SIDE_CUBE, json_number(launch, "clock_mhz", 0));
        add_side(table, core, SIDE_VECTOR, json_number(launch, "clock_mhz", 0));
        table->str[table->len - 1] = '\n';
    }
    return g_string_free(table, false);
}

static bool is_named(const cJSON *launch, const char *names)
{
    g_auto(GStrv) prefixes = g_strsplit(names, "|", -1);
    for (char **prefix = prefixes; *prefix; prefix++) {
        g_autofree char *pattern = g_strconcat(*prefix, "*", NULL);
        if (g_pattern_match_simple(pattern, launch_name(launch)) ||
            g_pattern_match_simple(pattern, json_string(launch, "kernel", "")))
            return true;
    }
    return false;
}

static GPtrArray *choose_launches(const cJSON *launches, const struct options *options)
{
    GPtrArray *chosen = g_ptr_array_new();
    int number = 0;
    cJSON *launch;
    cJSON_ArrayForEach (launch, launches)
        if (number++ >= options->skipped_launches && (int)chosen->len < options->launch_count &&
            (!options->kernel_names || is_named(launch, options->kernel_names)))
            g_ptr_array_add(chosen, launch);
    return chosen;
}

static void print_launch(const cJSON *launch)
{
    printf("Operator Basic Information:\n\n\tOp Name: %s\n\tOp Type: %s\n"
           "\tTask Duration(us): %f\n\tBlock Dim: %" PRId64 "\n\n",
           launch_name(launch), operator_type(launch), json_number(launch, "duration_us", 0),
           json_integer(launch, "blocks", 0));
}

/* `suffix` follows the stem of each table's name. */
static int write_launch(const struct results *results, const cJSON *launch, const char *folder,
                        const char *suffix, bool simulator, struct message *error)
{
    g_autofree char *basic = basic_table(launch);
    g_autofree char *pipes = pipe_table(launch);
    g_autofree char *basic_path = g_strdup_printf("%s/OpBasicInfo%s.csv", folder, suffix);
    g_autofree char *pipes_path = g_strdup_printf("%s/PipeUtilization%s.csv", folder, suffix);
    g_autofree char *trace =
        g_strconcat(folder, simulator ? "/simulator" : "", "/trace.json", NULL);
    if (file_write(basic_path, basic, 0644, error) < 0 ||
        file_write(pipes_path, pipes, 0644, error) < 0)
        return -1;
    print_launch(launch);
    return launch_move_trace(launch, results->records, trace, error);
}

/* The launch's own folder is NAME/N, where N counts the chosen launches of that name. */
static char *numbered_folder(const struct results *results, const GPtrArray *chosen, guint index)
{
    const char *name = launch_name(chosen->pdata[index]);
    int number = 0;
    for (guint i = 0; i < index; i++)
        number += g_str_equal(launch_name(chosen->pdata[i]), name);
    g_autofree char *safe_name =
        g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%s/%s/%d", results->folder, safe_name, number);
}

int operator_report_write(const struct results *results, const struct options *options,
                          struct message *error)
{
    g_autoptr(GPtrArray) chosen = choose_launches(results->launches, options);
    if (chosen->len == 0)
        return FAIL(error, "No launch fits --kernel-name and --launch-skip-before-match.",
                    "没有符合 --kernel-name 和 --launch-skip-before-match 的核函数。");
    if (chosen->len == 1)
        return write_launch(results, chosen->pdata[0], results->folder, "", options->simulator,
                            error);
    g_autofree char *suffix = g_strconcat("_", results->stamp, NULL);
    for (guint i = 0; i < chosen->len; i++) {
        g_autofree char *folder = numbered_folder(results, chosen, i);
        if (write_launch(results, chosen->pdata[i], folder, suffix, options->simulator, error) < 0)
            return -1;
    }
    return 0;
}
