#include "common/protocol/faults.h"

static void fault_clear(void *fault)
{
    cJSON_Delete(((struct fault *)fault)->cases);
}

static bool agree_on(const cJSON *first, const cJSON *second, const char *key)
{
    return g_str_equal(json_string(first, key, ""), json_string(second, key, ""));
}

/* The words hold each case's own numbers, so they count only where there is no line. */
static bool is_met_again(const struct fault *fault, const cJSON *finding)
{
    const cJSON *first = fault->finding;
    const char *name = json_string(finding, "case", NULL);
    int64_t line = json_integer(finding, "line", 0);
    return name && fault->cases->child && !json_has_text(fault->cases, name) &&
           agree_on(first, finding, "kind") && agree_on(first, finding, "severity") &&
           agree_on(first, finding, "file") && json_integer(first, "line", 0) == line &&
           (line > 0 || agree_on(first, finding, "message"));
}

static struct fault *fault_of(GArray *faults, const cJSON *finding)
{
    for (guint i = 0; i < faults->len; i++)
        if (is_met_again(&g_array_index(faults, struct fault, i), finding))
            return &g_array_index(faults, struct fault, i);
    g_array_append_vals(faults, &(struct fault){finding, cJSON_CreateArray()}, 1);
    return &g_array_index(faults, struct fault, faults->len - 1);
}

GArray *faults_gather(const cJSON *findings)
{
    GArray *faults = g_array_new(false, false, sizeof(struct fault));
    g_array_set_clear_func(faults, fault_clear);
    const cJSON *finding;
    cJSON_ArrayForEach (finding, findings) {
        struct fault *fault = fault_of(faults, finding);
        if (json_string(finding, "case", NULL))
            cJSON_AddItemToArray(fault->cases, json_text(json_string(finding, "case", NULL)));
    }
    return faults;
}

bool faults_explain_case(const cJSON *job, const cJSON *result)
{
    const cJSON *finding;
    cJSON_ArrayForEach (finding, json_member(job, "findings"))
        if (g_str_equal(json_string(finding, "severity", ""), "error") &&
            g_str_equal(json_string(finding, "case", ""), json_string(result, "name", "")))
            return true;
    return false;
}
