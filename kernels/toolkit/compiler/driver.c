/*
 * An Ascend C source is preprocessed, translated, and given to g++ in the place of the original.
 * Translating after the preprocessor reaches kernels and launches in headers and macros, and its
 * line markers keep the user's own names in diagnostics and debugging information.
 */
#include "kernels/toolkit/compiler/driver.h"

#include <glib/gstdio.h>

#include "common/prefix.h"
#include "kernels/toolkit/builder/runner.h"
#include "kernels/toolkit/compiler/translate.h"
#include "kernels/toolkit/source/files.h"

struct driver {
    const struct options *options;
    char *include_folder, *library_folder;
    GPtrArray
        *scratch_files; /* Each is in a folder of its own, so it can keep its source's name. */
    GPtrArray *inputs;  /* With translations in the place of their sources. */
};

typedef struct driver driver_t;

static void driver_clear(struct driver *driver)
{
    g_free(driver->include_folder);
    g_free(driver->library_folder);
    g_ptr_array_unref(driver->scratch_files);
    g_ptr_array_unref(driver->inputs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(driver_t, driver_clear)

static void remove_scratch_file(void *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_remove(path);
    g_rmdir(folder);
    g_free(path);
}

static char *with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    return g_strdup_printf("%.*s%s", length, path, extension);
}

static const char *scratch_file(struct driver *driver, const char *like, const char *extension,
                                struct message *error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("bisheng-XXXXXX", &failure);
    if (!folder) {
        message_set_english(error, "%s", failure->message);
        return NULL;
    }
    g_autofree char *own_name = g_path_get_basename(like);
    g_autofree char *name = with_extension(own_name, extension);
    char *path = g_build_filename(folder, name, NULL);
    g_ptr_array_add(driver->scratch_files, path);
    return path;
}

static void append_all(GPtrArray *command, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        command_append(command, words->pdata[i], NULL);
}

/* Lines are always recorded, so that a crash can name one. The user's flags come last, and win. */
static GPtrArray *add_compiler(GPtrArray *commands, const struct driver *driver)
{
    GPtrArray *command = commands_add(commands, "g++", "-std=gnu++17", "-pipe", "-g1", "-isystem",
                                      driver->include_folder, NULL);
    if (driver->options->device_sources->len > 0)
        command_append(command, "-fpermissive", "-Wno-narrowing", "-fno-strict-aliasing",
                       "-ffp-contract=off", NULL);
    append_all(command, driver->options->flags);
    return command;
}

static bool has_flag(const struct options *options, const char *flag)
{
    return g_ptr_array_find_with_equal_func(options->flags, flag, g_str_equal, NULL);
}

/* Left to itself, g++ would name the list of dependencies and its target after a scratch file. */
static void name_dependencies(GPtrArray *command, const struct options *options, const char *source)
{
    if (!has_flag(options, "-MD") && !has_flag(options, "-MMD"))
        return;
    g_autofree char *name = g_path_get_basename(source);
    g_autofree char *object =
        options->output ? g_strdup(options->output) : with_extension(name, ".o");
    g_autofree char *list = with_extension(object, ".d");
    if (!has_flag(options, "-MF"))
        command_append(command, "-MF", list, NULL);
    if (!has_flag(options, "-MT") && !has_flag(options, "-MQ"))
        command_append(command, "-MQ", object, NULL);
}

static int preprocess(const struct driver *driver, const char *source, const char *output,
                      struct message *error)
{
    const struct options *options = driver->options;
    const struct soc_family *family = options->soc->family;
    g_autoptr(GPtrArray) commands = commands_new();
    GPtrArray *command = add_compiler(commands, driver);
    g_ptr_array_add(command, g_strdup_printf("-D__CCE_AICORE__=%d", family->cce_aicore));
    g_ptr_array_add(command, g_strdup_printf("-D__NPU_ARCH__=%d", family->npu_arch));
    if (options->built_for)
        g_ptr_array_add(command, g_strdup_printf("-DNPUPOOL_BUILT_FOR=\"%s\"", options->built_for));
    name_dependencies(command, options, source);
    g_autofree char *path = g_canonicalize_filename(source, NULL);
    /* Tracking would put a line marker around each use of a macro of ours, such as GM_ADDR. */
    command_append(command, "-E", "-ftrack-macro-expansion=0", "-include",
                   "npupool/device_source.h", "-x", "c++", path, "-o", output, NULL);
    return commands_run(commands, error);
}

static int add_translation(struct driver *driver, const char *source, struct message *error)
{
    const char *path = scratch_file(driver, source, ".ii", error);
    int result = path ? preprocess(driver, source, path, error) : -1;
    if (result < 0)
        return result;
    g_ptr_array_add(driver->inputs, (char *)path);
    g_autofree char *text = file_read(path, error);
    g_autofree char *code = text ? translate(text, driver->options, error) : NULL;
    return code ? file_write(path, code, 0600, error) : -1;
}

static int compile(const struct driver *driver, const char *output, struct message *error)
{
    g_autoptr(GPtrArray) commands = commands_new();
    GPtrArray *command = add_compiler(commands, driver);
    append_all(command, driver->inputs);
    if (output)
        command_append(command, "-o", output, NULL);
    if (driver->options->product == PRODUCT_ARCHIVE)
        command_append(command, "-fPIC", "-r", "-nostdlib", NULL);
    if (driver->options->product == PRODUCT_LINKED)
        command_append(command, "-L", driver->library_folder, "-Xlinker", "-rpath", "-Xlinker",
                       driver->library_folder, "-lascendcl", "-lregister", "-lnpumodel", NULL);
    return commands_run(commands, error);
}

static int make_archive(struct driver *driver, struct message *error)
{
    const char *archive = driver->options->output;
    const char *object = scratch_file(driver, archive, ".o", error);
    int result = object ? compile(driver, object, error) : -1;
    if (result < 0)
        return result;
    g_autoptr(GPtrArray) commands = commands_new();
    commands_add(commands, "ar", "rcs", archive, object, NULL);
    return commands_run(commands, error);
}

int driver_run(const struct options *options, struct message *error)
{
    g_auto(driver_t) driver = {
        .options = options,
        .include_folder = prefix_path("include"),
        .library_folder = prefix_path("lib64"),
        .scratch_files = g_ptr_array_new_with_free_func(remove_scratch_file),
        .inputs = g_ptr_array_new(),
    };
    for (guint i = 0; i < options->inputs->len; i++) {
        char *input = options->inputs->pdata[i];
        int result = 0;
        if (g_ptr_array_find(options->device_sources, input, NULL))
            result = add_translation(&driver, input, error);
        else
            g_ptr_array_add(driver.inputs, input);
        if (result < 0)
            return result;
    }
    return options->product == PRODUCT_ARCHIVE ? make_archive(&driver, error)
                                               : compile(&driver, options->output, error);
}
