/*
 * Calls the learner's tiling function for one case and records what it set. The function sees
 * shapes, attributes and the inputs that the problem marks for it, and no other data.
 */
#include <stdio.h>

#include "worker/programs/harness/plan.h"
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

static struct tiling_tensor describe_tensor(const struct problem_tensor *tensor)
{
    return (struct tiling_tensor){tensor_dtype(tensor)->dtype, tensor->shape.items,
                                  tensor->shape.count, NULL};
}

static struct tiling_tensor *describe_inputs(struct problem_input_list inputs, const char *folder,
                                             GPtrArray *blocks)
{
    struct tiling_tensor *tensors = keep(blocks, g_new(struct tiling_tensor, inputs.count));
    for (size_t i = 0; i < inputs.count; i++) {
        tensors[i] = describe_tensor(&inputs.items[i]->tensor);
        if (inputs.items[i]->tiling)
            tensors[i].values_path = keep(blocks, g_strdup_printf("%s/input_%zu.bin", folder, i));
    }
    return tensors;
}

static struct tiling_tensor *describe_outputs(struct problem_tensor_list outputs, GPtrArray *blocks)
{
    struct tiling_tensor *tensors = keep(blocks, g_new(struct tiling_tensor, outputs.count));
    for (size_t i = 0; i < outputs.count; i++)
        tensors[i] = describe_tensor(outputs.items[i]);
    return tensors;
}

static struct tiling_attribute *describe_attributes(struct problem_attribute_list list,
                                                    GPtrArray *blocks)
{
    struct tiling_attribute *attributes = keep(blocks, g_new(struct tiling_attribute, list.count));
    for (size_t i = 0; i < list.count; i++) {
        const struct problem_attribute *attribute = list.items[i];
        attributes[i] = (struct tiling_attribute){
            .name = attribute->name,
            .type = attribute_kind_name(attribute->kind),
            .text = cJSON_GetStringValue(attribute->value),
            .numbers = read_numbers(attribute->value, blocks),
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
    cleanup_record(call_plan) plan = call_plan_read(folder, &error);
    if (!plan)
        return harness_fail(HARNESS_BROKEN, "%s", error.en);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    return tiling_call(&(struct tiling_request){
        .operator_name = plan->op,
        .library_path = argv[2],
        .soc = argv[3],
        .record_path = argv[4],
        .inputs = describe_inputs(plan->inputs, folder, blocks),
        .input_count = (int)plan->inputs.count,
        .outputs = describe_outputs(plan->outputs, blocks),
        .output_count = (int)plan->outputs.count,
        .attributes = describe_attributes(plan->attributes, blocks),
        .attribute_count = (int)plan->attributes.count,
    });
}
