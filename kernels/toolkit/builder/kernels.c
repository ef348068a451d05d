/*
 * Compiles each variant of each kernel into a library of its own. The compiler reads a generated
 * file: the variant's macros, the tiling structs, the user's source, and an entry that calls it.
 */
#include "common/dtype.h"
#include "kernels/interface/npupool/program.h"
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/builder/kernel_options.h"
#include "kernels/toolkit/builder/kernel_sources.h"
#include "kernels/toolkit/builder/layout.h"
#include "kernels/toolkit/builder/template_calls.h"
#include "kernels/toolkit/builder/tiling_structs.h"
#include "kernels/toolkit/source/files.h"

/* What the variants of one operator share. */
struct kernel {
    const struct build *build;
    bool may_depend_on_types;
    const cJSON *definition;
    struct kernel_options options;
    char *path;
    struct kernel_outline outline;
    GString *body;         /* The generated file, between the variant's macros and its entry. */
    GHashTable *libraries; /* By their generated file, since variants can be alike. */
};

typedef struct kernel kernel_t;

static void kernel_clear(struct kernel *kernel)
{
    kernel_options_clear(&kernel->options);
    g_free(kernel->path);
    g_string_free(kernel->body, true);
    g_hash_table_unref(kernel->libraries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kernel_t, kernel_clear)

/* Returns NULL if the variant has a type that the model lacks. */
static char *variant_macros(const cJSON *definition, int variant)
{
    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    guint inputs = cJSON_GetArraySize(json_member(definition, "inputs"));
    g_autoptr(GString) macros = g_string_new(NULL);
    for (guint i = 0; i < tensors->len; i++) {
        const cJSON *tensor = tensors->pdata[i];
        const struct dtype_traits *type =
            dtype_traits(definition_variant_value(tensor, "dtypes", variant));
        if (!type)
            return NULL;
        g_autofree char *capitals = g_ascii_strup(json_string(tensor, "name", ""), -1);
        bool is_reference = i >= inputs && json_is_true(tensor, "in_place");
        g_autofree char *name = g_strconcat(capitals, is_reference ? "_REF" : "", NULL);
        g_string_append_printf(macros, "#define DTYPE_%s %s\n", name, type->kernel_name);
        g_string_append_printf(macros, "#define ORIG_DTYPE_%s %d\n", name, type->dtype);
        g_string_append_printf(macros, "#define FORMAT_%s %d\n", name,
                               definition_variant_value(tensor, "formats", variant));
    }
    return g_string_free(g_steal_pointer(&macros), false);
}

/* The call is put on the kernel's own line, where a wrong name or parameter list belongs. */
static int print_entry(const struct kernel *kernel, int variant, GString *code, cJSON *binary)
{
    g_autoptr(GPtrArray) tensors = definition_tensors(kernel->definition);
    guint workspace_and_tiling = 2, count = tensors->len + workspace_and_tiling;
    g_autofree char *path = g_canonicalize_filename(kernel->path, NULL);
    g_autofree char *quoted = g_strescape(path, NULL);
    g_string_append_printf(code, "#line %d \"%s\"\n__global__ void " NPU_OPERATOR_KERNEL "() { ",
                           kernel->outline.line, quoted);
    /* Template arguments may have been declared for another chip's kernel. */
    if (!json_member(kernel->definition, "template") || kernel->outline.is_plain_function) {
        g_string_append_printf(code, "npupool::enter_operator<%s, %u>(); }\n",
                               json_string(kernel->definition, "function", ""), count);
        return 0;
    }
    g_string_append(code, "switch (TILING_KEY_VAR) { ");
    int result = template_calls_print(code, cJSON_AddArrayToObject(binary, "keys"),
                                      kernel->definition, variant, count);
    g_string_append(code, "} }\n");
    return result;
}

static int print_body(struct kernel *kernel)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(kernel->path, &text, NULL, NULL))
        return REFUSE(kernel->definition, "The kernel of %s must be in %s, which is missing.",
                      "%s 的核函数必须放在 %s 中，但该文件不存在。",
                      json_string(kernel->definition, "name", ""), kernel->path);
    const cJSON *layouts = json_member(kernel->build->registered, "layouts");
    kernel->outline = kernel_sources_outline(text, json_string(kernel->definition, "function", ""));
    /* A struct that the host registers is then another chip's, and may well have the same name. */
    if (!kernel->outline.names_tiling_struct &&
        tiling_structs_print(kernel->body, layouts, kernel->definition) < 0)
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
    for (guint i = 0; i < kernel->options.flags->len; i++)
        command_append(command, kernel->options.flags->pdata[i], NULL);
    if (kernel->options.syncs_manually)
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
    g_autofree char *name = g_strdup_printf("%s_%u", json_string(kernel->definition, "name", ""),
                                            g_hash_table_size(kernel->libraries));
    library = g_strdup_printf(LAYOUT_KERNELS "/%s/%s.so", kernel->build->soc->family->name, name);
    g_hash_table_insert(kernel->libraries, g_strdup(code), library);

    g_autofree char *source = g_strdup_printf(BUILD_FOLDER "/generated/%s.cpp", name);
    if (file_write(source, code, 0666, error) < 0 ||
        add_compile(kernel, commands, source, library, error) < 0)
        return NULL;
    return library;
}

static int plan_variant(struct kernel *kernel, int variant, cJSON *binary, GPtrArray *commands,
                        struct message *error)
{
    g_autofree char *macros = variant_macros(kernel->definition, variant);
    if (!macros)
        return 0;
    bool needs_macros = kernel->may_depend_on_types || kernel->options.flags->len > 0;
    g_autoptr(GString) code = g_string_new(needs_macros ? macros : "");
    g_string_append(code, kernel->body->str);
    if (print_entry(kernel, variant, code, binary) < 0)
        return BUILD_REFUSED;
    const char *library = library_for(kernel, code->str, commands, error);
    json_set_text(binary, "path", library);
    return library ? 0 : -1;
}

static int plan_operator(const struct build *build, bool may_depend_on_types, cJSON *definition,
                         GPtrArray *commands, struct message *error)
{
    g_auto(kernel_t) kernel = {
        .build = build,
        .may_depend_on_types = may_depend_on_types,
        .definition = definition,
        .body = g_string_new(NULL),
        .libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    kernel_options_read(&kernel.options, build->soc, json_string(definition, "name", ""));
    kernel.path = kernel.options.file ? g_build_filename("op_kernel", kernel.options.file, NULL)
                                      : g_strdup_printf("op_kernel/%s.cpp",
                                                        json_string(definition, "kernel_file", ""));
    int result = print_body(&kernel);
    json_set(definition, "kernels", cJSON_CreateArray());
    for (int variant = 0; result == 0 && variant < definition_variant_count(definition);
         variant++) {
        cJSON *binary = cJSON_CreateObject();
        cJSON_AddItemToArray(json_member(definition, "kernels"), binary);
        result = plan_variant(&kernel, variant, binary, commands, error);
    }
    return result;
}

int kernels_plan(const struct build *build, GPtrArray *commands, struct message *error)
{
    int may_depend_on_types = kernel_sources_may_depend_on_types(error);
    int result = MIN(may_depend_on_types, 0);
    for (cJSON *definition = build->operators->child; result == 0 && definition;
         definition = definition->next)
        result = plan_operator(build, may_depend_on_types, definition, commands, error);
    return result;
}
