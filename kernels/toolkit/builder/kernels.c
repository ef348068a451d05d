/*
 * Compiles each variant of each kernel into a library of its own. The compiler reads a generated
 * file: the variant's macros, the tiling structs, the user's source, and an entry that calls it.
 */
#include "common/project/kernel_options.h"
#include "kernels/interface/npupool/program.h"
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/kernel_sources.h"
#include "kernels/toolkit/builder/template_calls.h"
#include "kernels/toolkit/builder/tiling_structs.h"
#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/source/files.h"

/* What the variants of one operator share. */
struct kernel {
    const struct build *build;
    bool may_depend_on_types;
    const struct op_description *op;
    char *path;
    struct text_list flags; /* Only macros and include folders. */
    bool syncs_manually;
    struct kernel_outline outline;
    GString *body;         /* The generated file, between the variant's macros and its entry. */
    GHashTable *libraries; /* By their generated file, since variants can be alike. */
};

typedef struct kernel kernel_t;

static void kernel_clear(struct kernel *kernel)
{
    text_list_clear(&kernel->flags);
    g_free(kernel->path);
    g_string_free(kernel->body, true);
    g_hash_table_unref(kernel->libraries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kernel_t, kernel_clear)

static bool applies(const struct kernel_options *options, const struct kernel *kernel)
{
    bool is_for_chip = options->compute_units.count == 0;
    FOR_EACH (unit, options->compute_units)
        is_for_chip |= soc_matches(kernel->build->soc, unit);
    return is_for_chip && (text_list_has(options->operators, kernel->op->name) ||
                           text_list_has(options->operators, "ALL"));
}

/* Other flags would let a project make the compiler run a program of its choice. */
static void take_flags(struct kernel *kernel, struct text_list flags)
{
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (g_str_equal(flag, "--cce-auto-sync") || g_str_has_prefix(flag, "--cce-auto-sync="))
            kernel->syncs_manually = g_str_has_suffix(flag, "=off");
        if (flag[0] != '-' || !flag[1] || !strchr("DUI", flag[1]))
            continue;
        const char *value = flag[2] || i + 1 == flags.count ? flag + 2 : flags.items[++i];
        /* Without these macros, the headers would be those of the unchecked `cpu` mode. */
        bool is_ours = flag[1] != 'I' &&
                       g_regex_match_simple("^\\W*(NPUPOOL_|NPU_SPACE|__NPU_ARCH__|__CCE_AICORE__)",
                                            value, G_REGEX_RAW, 0);
        if (*value && *value != '-' && !is_ours)
            LIST_ADD(kernel->flags, g_strdup_printf("%.2s%s", flag, value));
    }
}

/* Conditions cannot be told, so a call inside an `if` counts too. */
static void take_options(struct kernel *kernel)
{
    g_autofree char *cmake = NULL;
    g_file_get_contents(KERNEL_OPTIONS_FILE, &cmake, NULL, NULL);
    g_autoptr(GPtrArray) calls = kernel_options_read(cmake ?: "", ".");
    for (guint i = 0; i < calls->len; i++) {
        const struct kernel_options *call = calls->pdata[i];
        if (!applies(call, kernel))
            continue;
        take_flags(kernel, call->flags);
        if (call->files.count > 0 && !kernel->path)
            kernel->path =
                g_build_filename("op_kernel", call->folders.count ? call->folders.items[0] : "",
                                 call->files.items[0], NULL);
    }
    if (!kernel->path)
        kernel->path = g_strdup_printf("op_kernel/%s.cpp", kernel->op->kernel_file);
}

/* Returns NULL if the variant has a type that the model lacks. */
static char *variant_macros(const struct op_description *op, size_t variant)
{
    g_autoptr(GString) macros = g_string_new(NULL);
    for (size_t i = 0; i < op_tensor_count(op); i++) {
        const struct op_parameter *tensor = op_tensor(op, i);
        const struct dtype_traits *type = dtype_traits((int)tensor->dtypes.items[variant]);
        if (!type)
            return NULL;
        g_autofree char *capitals = g_ascii_strup(tensor->name, -1);
        bool is_reference = i >= op->inputs.count && op_tensor_is_in_place(op, tensor);
        g_autofree char *name = g_strconcat(capitals, is_reference ? "_REF" : "", NULL);
        g_string_append_printf(macros, "#define DTYPE_%s %s\n", name, type->kernel_name);
        g_string_append_printf(macros, "#define ORIG_DTYPE_%s %d\n", name, type->dtype);
        g_string_append_printf(macros, "#define FORMAT_%s %d\n", name,
                               (int)tensor->formats.items[variant]);
    }
    return g_string_free(g_steal_pointer(&macros), false);
}

/* The call is put on the kernel's own line, where a wrong name or parameter list belongs. */
static int print_entry(const struct kernel *kernel, size_t variant, GString *code)
{
    size_t workspace_and_tiling = 2, count = op_tensor_count(kernel->op) + workspace_and_tiling;
    g_autofree char *path = g_canonicalize_filename(kernel->path, NULL);
    g_autofree char *quoted = g_strescape(path, NULL);
    g_string_append_printf(code, "#line %d \"%s\"\n__global__ void " NPU_OPERATOR_KERNEL "() { ",
                           kernel->outline.line, quoted);
    /* Template arguments may have been declared for another chip's kernel. */
    if (!kernel->op->template_arguments || kernel->outline.is_plain_function) {
        g_string_append_printf(code, "npupool::enter_operator<%s, %zu>(); }\n",
                               kernel->op->function, count);
        return 0;
    }
    g_string_append(code, "switch (TILING_KEY_VAR) { ");
    int result = template_calls_print(code, kernel->op, variant, count);
    g_string_append(code, "} }\n");
    return result;
}

static int print_body(struct kernel *kernel)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(kernel->path, &text, NULL, NULL))
        return REFUSE(&kernel->op->place, "The kernel of %s must be in %s, which is missing.",
                      "%s 的核函数必须放在 %s 中，但该文件不存在。", kernel->op->name,
                      kernel->path);
    kernel->outline = kernel_sources_outline(text, kernel->op->function);
    /* A struct that the host registers is then another chip's, and may well have the same name. */
    if (!kernel->outline.names_tiling_struct &&
        tiling_structs_print(kernel->body, kernel->build->registry->layouts, kernel->op) < 0)
        return BUILD_REFUSED;
    g_string_append_printf(kernel->body, "#include \"%s\"\n", kernel->path);
    return 0;
}

static int add_compile(const struct kernel *kernel, GPtrArray *commands, const char *source,
                       const char *library, struct message *error)
{
    const struct build *build = kernel->build;
    GPtrArray *command = compiler_add_kernel(commands, build, source);
    compiler_search(command, "op_kernel");
    compiler_search(command, ".");
    FOR_EACH (flag, kernel->flags)
        command_append(command, flag, NULL);
    if (kernel->syncs_manually)
        command_append(command, "--manual-sync", NULL);
    g_autofree char *path = g_build_filename(build->package, library, NULL);
    command_append(command, "-o", path, NULL);
    return file_make_folders(path, error);
}

/* Returns the path in the package of the library that is compiled from this code. */
static const char *library_for(struct kernel *kernel, const char *code, GPtrArray *commands,
                               struct message *error)
{
    char *library = g_hash_table_lookup(kernel->libraries, code);
    if (library)
        return library;
    g_autofree char *name =
        g_strdup_printf("%s_%u", kernel->op->name, g_hash_table_size(kernel->libraries));
    library = g_strdup_printf(LAYOUT_KERNELS "/%s/%s.so", kernel->build->soc->family->name, name);
    g_hash_table_insert(kernel->libraries, g_strdup(code), library);

    g_autofree char *source = g_strdup_printf(BUILD_FOLDER "/generated/%s.cpp", name);
    if (file_write(source, code, 0666, error) < 0 ||
        add_compile(kernel, commands, source, library, error) < 0)
        return NULL;
    return library;
}

static int plan_variant(struct kernel *kernel, size_t variant, GPtrArray *commands,
                        struct message *error)
{
    g_autofree char *macros = variant_macros(kernel->op, variant);
    if (!macros)
        return 0;
    bool needs_macros = kernel->may_depend_on_types || kernel->flags.count > 0;
    g_autoptr(GString) code = g_string_new(needs_macros ? macros : "");
    g_string_append(code, kernel->body->str);
    if (print_entry(kernel, variant, code) < 0)
        return BUILD_REFUSED;
    const char *library = library_for(kernel, code->str, commands, error);
    text_set(&kernel->op->kernels.items[variant]->path, library);
    return library ? 0 : -1;
}

static int plan_operator(const struct build *build, bool may_depend_on_types,
                         const struct op_description *op, GPtrArray *commands,
                         struct message *error)
{
    g_auto(kernel_t) kernel = {
        .build = build,
        .may_depend_on_types = may_depend_on_types,
        .op = op,
        .body = g_string_new(NULL),
        .libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    take_options(&kernel);
    int result = print_body(&kernel);
    for (size_t variant = 0; result == 0 && variant < op->kernels.count; variant++)
        result = plan_variant(&kernel, variant, commands, error);
    return result;
}

int kernels_plan(const struct build *build, GPtrArray *commands, struct message *error)
{
    int may_depend_on_types = kernel_sources_may_depend_on_types(error);
    int result = MIN(may_depend_on_types, 0);
    FOR_EACH (op, build->registry->operators)
        if (result == 0)
            result = plan_operator(build, may_depend_on_types, op, commands, error);
    return result;
}
