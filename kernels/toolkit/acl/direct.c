/* Tells the model what is known of a kernel that the program launches itself. */
#include "kernels/toolkit/include/npupool/direct.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "common/message.h"
#include "common/protocol/soc.h"
#include "kernels/toolkit/include/npupool/runtime.h"

static _Thread_local struct {
    bool is_asked;
    uint32_t blocks;
} next_launch;

static GPtrArray *split_at_outer_commas(const char *text)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    int depth = 0;
    for (const char *start = text, *end = text; *start; end++) {
        if (*end && (*end != ',' || depth > 0)) {
            depth += strchr("([{", *end) ? 1 : strchr(")]}", *end) ? -1 : 0;
            continue;
        }
        g_ptr_array_add(parts, g_strstrip(g_strndup(start, end - start)));
        start = *end ? end + 1 : end;
    }
    return parts;
}

static void describe(GArray *described, const char *name, void *address)
{
    struct npu_argument argument = {name, address, .role = NPU_ARGUMENT_UNKNOWN,
                                    .dtype = ACL_DT_UNDEFINED};
    if (address && *name)
        g_array_append_val(described, argument);
}

static void run(struct npu_launch *launch, const GArray *described)
{
    launch->arguments = (const void *)described->data;
    launch->argument_count = described->len;
    npu_runtime_launch(launch);
}

void npu_kernel_launch(const struct npu_kernel *kernel, const struct npu_kernel_call *call)
{
    g_autoptr(GPtrArray) names = split_at_outer_commas(kernel->arguments);
    g_autoptr(GArray) described = g_array_new(false, false, sizeof(struct npu_argument));
    for (size_t i = 0; i < names->len && names->len == call->argument_count; i++)
        describe(described, names->pdata[i], call->pointers[i]);
    run(&(struct npu_launch){kernel->name, call->entry, call->context, kernel->kind, call->blocks,
                             .tiling_key = kernel->tiling_key},
        described);
}

void npu_program_configure(uint32_t blocks)
{
    next_launch.is_asked = true;
    next_launch.blocks = blocks;
}

/* The kernel gets the part after the system's, as it does in a framework project. */
static void split_workspace(struct npu_launch *launch, struct npu_kernel_value *workspace)
{
    memcpy(&launch->system_workspace, workspace->bytes, sizeof(void *));
    if (!launch->system_workspace)
        return;
    size_t system_bytes = (size_t)soc_find(npu_soc_name())->family->system_workspace_mib << 20;
    launch->user_workspace = (char *)launch->system_workspace + system_bytes;
    workspace->bytes = &launch->user_workspace;
}

static bool refuse_plain_call(const struct npu_program *program)
{
    if (!program->data_start)
        return false;
    g_printerr(LOCALIZED("The kernel %s was called like a function. Launch it with <<<...>>>.\n",
                         "核函数 %s 被当作普通函数调用。请用 <<<...>>> 启动它。\n"),
               program->name);
    abort();
}

bool npu_program_call(const struct npu_program *program, const void *const *arguments)
{
    if (!next_launch.is_asked)
        return refuse_plain_call(program);
    next_launch.is_asked = false;
    size_t count = program->parameter_count;
    g_autofree struct npu_kernel_value *values = g_new(struct npu_kernel_value, count);
    struct npu_launch launch = {
        .kernel_name = program->name,
        .kind = npu_program_kind(program, 0),
        .blocks = next_launch.blocks,
        .syncs_manually = program->syncs_manually,
        .program = program,
        .values = values,
        .value_count = count,
    };
    g_autoptr(GArray) described = g_array_new(false, false, sizeof(struct npu_argument));
    for (size_t i = 0; i < count; i++) {
        const struct npu_parameter *parameter = &program->parameters[i];
        values[i] = (struct npu_kernel_value){arguments[i], parameter->size};
        if (!parameter->is_pointer)
            continue;
        describe(described, parameter->name, *(void *const *)arguments[i]);
        if (i + program->workspace_from_end == count)
            split_workspace(&launch, &values[i]);
    }
    run(&launch, described);
    return true;
}
