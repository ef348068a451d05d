/* npu-cc makes an object of each Ascend C source. g++ compiles any other, and links. */
#include "kernels/toolkit/compiler/driver.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/prefix.h"
#include "kernels/toolkit/builder/runner.h"

struct driver {
    const struct options *options;
    char *include_folder, *library_folder;
    GPtrArray
        *scratch_files; /* Each is in a folder of its own, so it can keep its source's name. */
    GPtrArray *inputs;  /* With objects in the place of their sources. */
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

static bool has_flag(const struct options *options, const char *flag)
{
    return g_ptr_array_find_with_equal_func(options->flags, flag, g_str_equal, NULL);
}

/* Returns NULL after a failure. */
static char *object_for(struct driver *driver, const char *source, struct message *error)
{
    const struct options *options = driver->options;
    if (options->product != PRODUCT_OBJECT || has_flag(options, "-fsyntax-only"))
        return g_strdup(scratch_file(driver, source, ".o", error));
    g_autofree char *name = g_path_get_basename(source);
    return options->output ? g_strdup(options->output) : with_extension(name, ".o");
}

static int add_front_end(struct driver *driver, GPtrArray *commands, const char *source,
                         struct message *error)
{
    const struct options *options = driver->options;
    char *object = object_for(driver, source, error);
    if (!object)
        return -1;
    g_autofree char *program = prefix_path("bin/npu-cc");
    /* With its whole path, a fault is never taken for one in a copy of the file. */
    g_autofree char *path = g_canonicalize_filename(source, NULL);
    GPtrArray *command = commands_add(commands, program, path, "-o", NULL);
    g_ptr_array_add(command, object);
    if (options->product != PRODUCT_OBJECT)
        g_ptr_array_add(driver->inputs, object);
    g_ptr_array_add(command, g_strconcat("--soc=", options->soc->name, NULL));
    if (options->built_for)
        g_ptr_array_add(command, g_strdup_printf("-DNPUPOOL_BUILT_FOR=\"%s\"", options->built_for));
    if (options->launcher_folder)
        g_ptr_array_add(command,
                        g_strconcat("--launcher-headers=", options->launcher_folder, NULL));
    if (options->is_lenient)
        command_append(command, "--lenient", NULL);
    if (options->syncs_manually)
        command_append(command, "--manual-sync", NULL);
    append_all(command, options->flags);
    return 0;
}

/* Lines are always recorded, so that a crash can name one. The user's flags come last, and win. */
static int compile(const struct driver *driver, const char *output, struct message *error)
{
    g_autoptr(GPtrArray) commands = commands_new();
    GPtrArray *command = commands_add(commands, "g++", "-std=gnu++17", "-pipe", "-g1", "-isystem",
                                      driver->include_folder, NULL);
    if (driver->options->is_lenient)
        command_append(command, "-DASCENDC_CPU_DEBUG=1", "-D__CCE_KT_TEST__=1", NULL);
    append_all(command, driver->options->flags);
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
    g_autoptr(GPtrArray) commands = commands_new();
    for (guint i = 0; i < options->inputs->len; i++) {
        char *input = options->inputs->pdata[i];
        if (!g_ptr_array_find(options->device_sources, input, NULL))
            g_ptr_array_add(driver.inputs, input);
        else if (add_front_end(&driver, commands, input, error) < 0)
            return -1;
    }
    int result = commands_run(commands, error);
    if (result < 0 || driver.inputs->len == 0)
        return result;
    return options->product == PRODUCT_ARCHIVE ? make_archive(&driver, error)
                                               : compile(&driver, options->output, error);
}
