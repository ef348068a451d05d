/* Tells the model what is known of a kernel that the program launches itself. */
#include "kernels/toolkit/include/npupool/direct.h"

#include <glib.h>
#include <string.h>

#include "common/soc.h"
#include "kernels/toolkit/include/npupool/runtime.h"

static GMutex lock;
static GHashTable *kernels; /* By name. */

/* The texts are interned because the library that holds a kernel may be unloaded. */
void npu_kernel_register(const struct npu_kernel *kernel)
{
    struct npu_kernel *copy = g_memdup2(kernel, sizeof *kernel);
    copy->name = g_intern_string(kernel->name);
    copy->arguments = g_intern_string(kernel->arguments);
    g_mutex_lock(&lock);
    if (!kernels)
        kernels = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(kernels, (char *)copy->name, copy);
    g_mutex_unlock(&lock);
}

/* A launch through a pointer may run any kernel, so it has what all of them have in common. */
static struct npu_kernel describe_any_kernel(const char *name)
{
    struct npu_kernel common = {.name = name, .arguments = "", .kind = NPU_KERNEL_VECTOR};
    g_autoptr(GList) known = kernels ? g_hash_table_get_values(kernels) : NULL;
    for (const GList *item = known; item; item = item->next) {
        const struct npu_kernel *kernel = item->data;
        if (item != known && kernel->kind != common.kind)
            npu_report_unsupported("a launch through a pointer, among kernels of several types");
        common.kind = kernel->kind;
        common.workspace_from_end = kernel->workspace_from_end;
        common.syncs_manually = kernel->syncs_manually;
    }
    return common;
}

struct npu_kernel npu_kernel_find(const char *name)
{
    g_mutex_lock(&lock);
    const struct npu_kernel *found = kernels ? g_hash_table_lookup(kernels, name) : NULL;
    struct npu_kernel kernel = found ? *found : describe_any_kernel(name);
    g_mutex_unlock(&lock);
    return kernel;
}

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

/* The kernel gets the part after the system's, as it does in a framework project. */
static void split_workspace(struct npu_launch *launch, void **workspace)
{
    if (!workspace || !*workspace)
        return;
    size_t system_bytes = (size_t)soc_find(npu_soc_name())->family->system_workspace_mib << 20;
    launch->system_workspace = *workspace;
    launch->user_workspace = *workspace = (char *)*workspace + system_bytes;
}

void npu_kernel_launch(const struct npu_kernel *kernel, const struct npu_kernel_call *call)
{
    size_t count = call->argument_count;
    g_autoptr(GPtrArray) names = split_at_outer_commas(kernel->arguments);
    g_autofree struct npu_argument *described = g_new(struct npu_argument, count);
    struct npu_launch launch = {
        .kernel_name = kernel->name,
        .entry = call->entry,
        .context = call->context,
        .kind = kernel->kind,
        .blocks = call->blocks,
        .tiling_key = kernel->tiling_key,
        .arguments = described,
        .syncs_manually = kernel->syncs_manually,
    };
    for (size_t i = 0; i < count && names->len == count; i++)
        if (call->pointers[i] && *call->pointers[i] && *(char *)names->pdata[i])
            described[launch.argument_count++] = (struct npu_argument){
                .name = names->pdata[i],
                .address = *call->pointers[i],
                .role = NPU_ARGUMENT_UNKNOWN,
                .dtype = ACL_DT_UNDEFINED,
            };
    if (kernel->workspace_from_end > 0 && kernel->workspace_from_end <= count)
        split_workspace(&launch, call->pointers[count - kernel->workspace_from_end]);
    npu_runtime_launch(&launch);
}
