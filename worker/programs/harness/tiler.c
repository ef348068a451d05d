/*
 * Calls the learner's tiling function for one case and records what it set. The function sees
 * shapes, attributes and the inputs that the problem marks for it, and no other data.
 */
#include <stdio.h>

#include "common/problem_case.h"
#include "worker/programs/harness/status.h"
#include "worker/programs/harness/tiling_call.h"

/* `blocks` owns all the memory that the request points to. */
static void *keep(GPtrArray *blocks, void *block)
{
    g_ptr_array_add(blocks, block);
    return block;
}

/* A lone value counts as a list of one. */
static struct tiling_numbers read_numbers(const cJSON *value, GPtrArray *blocks)
{
    int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 1;
    double *values = keep(blocks, g_new(double, count));
    const cJSON *element = cJSON_IsArray(value) ? value->child : value;
    for (int i = 0; i < count; i++, element = element->next)
        values[i] = cJSON_IsTrue(element) ? 1 : element->valuedouble;
    return (struct tiling_numbers){values, count};
}

static struct tiling_tensor *read_tensors(const cJSON *list, const char *folder, GPtrArray *blocks)
{
    int count = cJSON_GetArraySize(list);
    struct tiling_tensor *tensors = keep(blocks, g_new0(struct tiling_tensor, count));
    for (int i = 0; i < count; i++) {
        const cJSON *tensor = cJSON_GetArrayItem(list, i);
        tensors[i].dtype = problem_tensor_dtype(tensor)->dtype;
        tensors[i].shape = read_numbers(json_member(tensor, "shape"), blocks);
        if (json_is_true(tensor, "tiling"))
            tensors[i].values_path = keep(blocks, g_strdup_printf("%s/input_%d.bin", folder, i));
    }
    return tensors;
}

static struct tiling_attribute *read_attributes(const cJSON *list, GPtrArray *blocks)
{
    int count = cJSON_GetArraySize(list);
    struct tiling_attribute *attributes = keep(blocks, g_new(struct tiling_attribute, count));
    for (int i = 0; i < count; i++) {
        const cJSON *attribute = cJSON_GetArrayItem(list, i);
        attributes[i] = (struct tiling_attribute){
            .name = json_string(attribute, "name", ""),
            .type = json_string(attribute, "type", ""),
            .text = json_string(attribute, "value", ""),
            .numbers = read_numbers(json_member(attribute, "value"), blocks),
        };
    }
    return attributes;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return harness_fail(HARNESS_BROKEN, "Usage: tiler PLAN_FOLDER LIBOPTILING SOC RECORD");
    const char *folder = argv[1];
    /* What the learner's code prints before a crash should reach the log. */
    setlinebuf(stdout);

    struct message error;
    g_autofree char *plan_path = g_build_filename(folder, "case.json", NULL);
    g_autoptr(cJSON) plan = json_read_file(plan_path, &error);
    if (!plan)
        return harness_fail(HARNESS_BROKEN, "%s", error.en);
    const cJSON *inputs = json_member(plan, "inputs");
    const cJSON *outputs = json_member(plan, "outputs");
    const cJSON *attributes = json_member(plan, "attributes");
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    return tiling_call(&(struct tiling_request){
        .operator_name = json_string(plan, "operator", ""),
        .library_path = argv[2],
        .soc = argv[3],
        .record_path = argv[4],
        .inputs = read_tensors(inputs, folder, blocks),
        .input_count = cJSON_GetArraySize(inputs),
        .outputs = read_tensors(outputs, folder, blocks),
        .output_count = cJSON_GetArraySize(outputs),
        .attributes = read_attributes(attributes, blocks),
        .attribute_count = cJSON_GetArraySize(attributes),
    });
}
