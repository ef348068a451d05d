#include "kernels/toolkit/compiler/translate.h"

#include "kernels/toolkit/compiler/device_warnings.h"
#include "kernels/toolkit/compiler/kernels.h"
#include "kernels/toolkit/compiler/local_arrays.h"
#include "kernels/toolkit/include/npupool/direct.h"
#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/launch_syntax.h"

#define EXPORTED " extern \"C\" __attribute__((visibility(\"default\"))) "

static const struct kernel_parameter *parameter_at(const struct kernel_definition *kernel, guint i)
{
    return &g_array_index(kernel->parameters, struct kernel_parameter, i);
}

static void print_registration(GString *code, const struct kernel_definition *kernel,
                               bool syncs_manually)
{
    g_string_append_printf(
        code, " static const ::npupool::KernelRegistration npupool_kernel_%zu({\"%s\", \"",
        kernel->end, kernel->name);
    for (guint i = 0; i < kernel->parameters->len; i++)
        g_string_append_printf(code, "%s,", parameter_at(kernel, i)->name);
    g_autofree char *kind = kernel->kind < 0 ? g_strdup("::npupool::inferred_kernel_kind()")
                                             : g_strdup_printf("npu_kernel_kind(%d)", kernel->kind);
    g_string_append_printf(code, "\", %s, 0, ::npupool::WORKSPACE_FROM_END, %s});", kind,
                           syncs_manually ? "true" : "false");
}

static char *launcher_prototype(const struct kernel_definition *kernel)
{
    GString *prototype = g_string_new(NULL);
    g_string_printf(prototype, "uint32_t aclrtlaunch_%s(uint32_t blocks, void *stream",
                    kernel->name);
    for (guint i = 0; i < kernel->parameters->len; i++)
        g_string_append_printf(prototype, ", %s%s_%u", parameter_at(kernel, i)->launcher_type,
                               parameter_at(kernel, i)->name, i + 1);
    return g_string_free(g_string_append_c(prototype, ')'), false);
}

static void print_launchers(GString *code, const struct kernel_definition *kernel)
{
    const char *name = kernel->name;
    g_autofree char *prototype = launcher_prototype(kernel);
    g_string_append_printf(
        code, EXPORTED "%s { (void)stream; return ::npupool::launch_given(\"%s\", %s, blocks",
        prototype, name, name);
    for (guint i = 0; i < kernel->parameters->len; i++)
        g_string_append_printf(code, ", %s_%u", parameter_at(kernel, i)->name, i + 1);
    g_string_append_printf(
        code,
        "); }" EXPORTED "int " NPU_PACKED_LAUNCHER_PREFIX
        "%s(uint32_t blocks, const npu_packed_argument *npupool_packed, size_t npupool_count) { "
        "return ::npupool::launch_packed(\"%s\", %s, blocks, npupool_packed, npupool_count); }",
        name, name, name);
}

/* A header that has not changed keeps its date, so that what includes it is not compiled again. */
static int write_header(const char *folder, const struct kernel_definition *kernel,
                        struct message *error)
{
    g_autofree char *prototype = launcher_prototype(kernel);
    g_autofree char *header =
        template_fill("compiler/aclrtlaunch.h.in",
                      (const char *[]){"NAME", kernel->name, "PROTOTYPE", prototype, NULL}, error);
    if (!header)
        return -1;
    g_autofree char *path = g_strdup_printf("%s/aclrtlaunch_%s.h", folder, kernel->name);
    g_autofree char *earlier = NULL;
    if (g_file_get_contents(path, &earlier, NULL, NULL) && g_str_equal(earlier, header))
        return 0;
    return file_write(path, header, 0666, error);
}

char *translate(const char *text, const struct options *options, struct message *error)
{
    g_autofree char *placed = local_arrays_rewrite(text);
    g_autofree char *plain = device_warnings_restore(placed);
    g_autoptr(GArray) kernels = kernels_take(plain);
    g_autoptr(GString) code = g_string_new(NULL);
    size_t copied = 0;
    for (guint i = 0; i < kernels->len; i++) {
        const struct kernel_definition *kernel =
            &g_array_index(kernels, struct kernel_definition, i);
        g_string_append_len(code, plain + copied, (gssize)(kernel->end - copied));
        copied = kernel->end;
        print_registration(code, kernel, options->syncs_manually);
        if (!options->launcher_folder || kernel->is_template)
            continue;
        print_launchers(code, kernel);
        if (write_header(options->launcher_folder, kernel, error) < 0)
            return NULL;
    }
    g_string_append(code, plain + copied);
    char *rewritten = launch_syntax_rewrite(code->str);
    return rewritten ? rewritten : g_string_free(g_steal_pointer(&code), false);
}
