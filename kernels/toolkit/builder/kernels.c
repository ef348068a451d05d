/*
 * Compiles each variant of each kernel into a library of its own. The compiler reads a generated
 * file: the variant's macros, the tiling structs, the user's source, and an entry that calls it.
 */
#include "common/dtype.h"
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/builder/kernel_options.h"
#include "kernels/toolkit/builder/kernel_sources.h"
#include "kernels/toolkit/builder/layout.h"
#include "kernels/toolkit/builder/tiling_structs.h"
#include "kernels/toolkit/source/files.h"

/* What the variants of one operator share. */
struct kernel {
    const struct build *build;
    const struct kernel_sources *sources;
    const cJSON *definition;
    struct kernel_options options;
    char *path;
    GString *body;         /* The generated file, after the variant's macros. */
    GHashTable *libraries; /* By the text of their macros, since variants can be alike. */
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

static int value_at(const cJSON *tensor, const char *list, int variant)
{
    return cJSON_GetArrayItem(json_member(tensor, list), variant)->valueint;
}

/* Returns NULL if the variant has a type that the model lacks. */
static char *variant_macros(const cJSON *definition, int variant)
{
    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    guint inputs = cJSON_GetArraySize(json_member(definition, "inputs"));
    g_autoptr(GString) macros = g_string_new(NULL);
    for (guint i = 0; i < tensors->len; i++) {
        const cJSON *tensor = tensors->pdata[i];
        const struct dtype_traits *type = dtype_traits(value_at(tensor, "dtypes", variant));
        if (!type)
            return NULL;
        g_autofree char *capitals = g_ascii_strup(json_string(tensor, "name", ""), -1);
        bool is_reference = i >= inputs && json_is_true(tensor, "in_place");
        g_autofree char *name = g_strconcat(capitals, is_reference ? "_REF" : "", NULL);
        g_string_append_printf(macros, "#define DTYPE_%s %s\n", name, type->kernel_name);
        g_string_append_printf(macros, "#define ORIG_DTYPE_%s %d\n", name, type->dtype);
        g_string_append_printf(macros, "#define FORMAT_%s %d\n", name,
                               value_at(tensor, "formats", variant));
    }
    return g_string_free(g_steal_pointer(&macros), false);
}

/* The call is put on the kernel's own line, where a wrong name or parameter list belongs. */
static void print_entry(struct kernel *kernel, const char *text)
{
    const char *function = json_string(kernel->definition, "function", "");
    g_autoptr(GPtrArray) tensors = definition_tensors(kernel->definition);
    g_autofree char *quoted = g_strescape(kernel->path, NULL);
    g_string_append_printf(
        kernel->body,
        "#line %d \"%s\"\n"
        "extern \"C\" __attribute__((visibility(\"default\"))) void " LAYOUT_KERNEL_ENTRY
        "(uint8_t **arguments) { %s(",
        kernel_sources_find_line(text, function), quoted, function);
    guint workspace_and_tiling = 2;
    for (guint i = 0; i < tensors->len + workspace_and_tiling; i++)
        g_string_append_printf(kernel->body, "%sarguments[%u]", i > 0 ? ", " : "", i);
    g_string_append(kernel->body, "); }\n");
}

static int print_body(struct kernel *kernel)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(kernel->path, &text, NULL, NULL))
        return REFUSE(kernel->definition, "The kernel of %s must be in %s, which is missing.",
                      "%s 的核函数必须放在 %s 中，但该文件不存在。",
                      json_string(kernel->definition, "name", ""), kernel->path);
    const cJSON *layouts = json_member(kernel->build->registered, "layouts");
    if (tiling_structs_print(kernel->body, layouts, kernel->definition) < 0)
        return BUILD_REFUSED;
    g_autofree char *compiled = kernel_sources_path(kernel->sources, kernel->path);
    g_string_append_printf(kernel->body, "#include \"%s\"\n", compiled);
    print_entry(kernel, text);
    return 0;
}

static int add_compile(const struct kernel *kernel, GPtrArray *commands, const char *source,
                       const char *library, struct message *error)
{
    const struct build *build = kernel->build;
    g_autofree char *own_folder = kernel_sources_path(kernel->sources, "op_kernel");
    GPtrArray *command = compiler_add_kernel(commands, build, source);
    command_append(command, "-iquote", own_folder, "-iquote", "op_kernel", "-iquote", ".", NULL);
    for (guint i = 0; i < kernel->options.flags->len; i++)
        command_append(command, kernel->options.flags->pdata[i], NULL);
    g_autofree char *path = g_build_filename(build->package, library, NULL);
    return compiler_link(command, build, path, "npumodel", error);
}

/* Returns the path in the package of the library that is compiled with these macros. */
static const char *library_for(struct kernel *kernel, const char *macros, GPtrArray *commands,
                               struct message *error)
{
    char *library = g_hash_table_lookup(kernel->libraries, macros);
    if (library)
        return library;
    g_autofree char *name = g_strdup_printf("%s_%u", json_string(kernel->definition, "name", ""),
                                            g_hash_table_size(kernel->libraries));
    library = g_strdup_printf(LAYOUT_KERNELS "/%s/%s.so", kernel->build->soc->family->name, name);
    g_hash_table_insert(kernel->libraries, g_strdup(macros), library);

    g_autofree char *source = g_strdup_printf(BUILD_FOLDER "/generated/%s.cpp", name);
    g_autofree char *code = g_strconcat(macros, kernel->body->str, NULL);
    if (file_write(source, code, 0666, error) < 0 ||
        add_compile(kernel, commands, source, library, error) < 0)
        return NULL;
    return library;
}

static int plan_variants(struct kernel *kernel, cJSON *libraries, GPtrArray *commands,
                         struct message *error)
{
    bool needs_macros = kernel->sources->may_depend_on_types || kernel->options.flags->len > 0;
    for (int variant = 0; variant < definition_variant_count(kernel->definition); variant++) {
        g_autofree char *macros = variant_macros(kernel->definition, variant);
        const char *library = NULL;
        if (macros) {
            library = library_for(kernel, needs_macros ? macros : "", commands, error);
            if (!library)
                return -1;
        }
        cJSON_AddItemToArray(libraries, json_text(library));
    }
    return 0;
}

static int plan_operator(const struct build *build, const struct kernel_sources *sources,
                         cJSON *definition, GPtrArray *commands, struct message *error)
{
    g_auto(kernel_t) kernel = {
        .build = build,
        .sources = sources,
        .definition = definition,
        .body = g_string_new(NULL),
        .libraries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    kernel_options_read(&kernel.options, build->soc, json_string(definition, "name", ""));
    kernel.path = kernel.options.file ? g_build_filename("op_kernel", kernel.options.file, NULL)
                                      : g_strdup_printf("op_kernel/%s.cpp",
                                                        json_string(definition, "kernel_file", ""));
    if (print_body(&kernel) < 0)
        return BUILD_REFUSED;
    json_set(definition, "kernels", cJSON_CreateArray());
    return plan_variants(&kernel, json_member(definition, "kernels"), commands, error);
}

int kernels_plan(const struct build *build, GPtrArray *commands, struct message *error)
{
    struct kernel_sources sources;
    int result = kernel_sources_prepare(&sources, error);
    for (cJSON *definition = build->operators->child; result == 0 && definition;
         definition = definition->next)
        result = plan_operator(build, &sources, definition, commands, error);
    return result;
}
