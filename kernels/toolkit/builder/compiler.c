#include "kernels/toolkit/builder/compiler.h"

#include <unistd.h>

#include "common/prefix.h"
#include "kernels/toolkit/builder/runner.h"
#include "kernels/toolkit/source/files.h"

#define HOST_HEADER "npupool/host_prelude.h"

/* Nothing is optimised: compiling takes longer than running does, and the model does the work. */
static GPtrArray *add_host_command(GPtrArray *commands, const struct build *build,
                                   const char *source)
{
    return commands_add(commands, "g++", source, "-pipe", "-fPIC", "-fvisibility=hidden",
                        "-fno-strict-aliasing", "-fmax-errors=20", build->is_debug ? "-g" : "-g1",
                        "-isystem", build->include_folder, "-std=gnu++17", NULL);
}

static GPtrArray *add_front_end(GPtrArray *commands, const char *first_word)
{
    g_autofree char *program = prefix_path(COMPILER_FRONT_END);
    return commands_add(commands, program, first_word, NULL);
}

GPtrArray *compiler_add_host(GPtrArray *commands, const struct build *build, const char *source)
{
    GPtrArray *command = add_host_command(commands, build, source);
    command_append(command, "-include", HOST_HEADER, NULL);
    /* Or the relative paths in the precompiled header would pass for the project's own. */
    g_ptr_array_add(command,
                    g_strdup_printf("-fdebug-prefix-map=include/=%s/", build->include_folder));
    return command;
}

GPtrArray *compiler_add_kernel(GPtrArray *commands, const struct build *build, const char *source)
{
    GPtrArray *command = add_front_end(commands, source);
    command_append(command, "--operator", NULL);
    g_ptr_array_add(command, g_strconcat("--soc=", build->soc->name, NULL));
    if (build->is_debug)
        command_append(command, "-g", NULL);
    /* A graded job names what its problem forbids. */
    g_auto(GStrv) forbidden = g_strsplit(g_getenv("NPUPOOL_FORBIDDEN_CALLS") ?: "", " ", -1);
    for (char **name = forbidden; *name; name++)
        g_ptr_array_add(command, g_strconcat("--forbid=", *name, NULL));
    return command;
}

void compiler_search(GPtrArray *command, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    command_append(command, "-iquote", path, NULL);
}

int compiler_link(GPtrArray *command, const struct build *build, const char *path,
                  const char *library, struct message *error)
{
    /* Undefined names are errors now, when the linker can still name the line that uses them. */
    command_append(command, "-shared", "-fuse-ld=gold", "-Wl,-z,defs", "-o", path, "-L",
                   build->library_folder, "-l", library, "-Xlinker", "-rpath", "-Xlinker",
                   build->library_folder, NULL);
    return file_make_folders(path, error);
}

/* g++ tries each file of the folder HEADER.gch, and reads the header itself if none fits. */
static int add_output(GPtrArray *command, const char *header, const char *name,
                      struct message *error)
{
    g_autofree char *path = g_strdup_printf("%s.gch/%s", header, name);
    command_append(command, "-o", path, NULL);
    return file_make_folders(path, error);
}

int compiler_precompile(struct message *error)
{
    /* Paths stay in the precompiled headers and show in diagnostics, so they are kept relative. */
    g_autofree char *toolkit = prefix_path("");
    if (chdir(toolkit) < 0)
        return FAIL_ERRNO(error, "cannot enter %s", toolkit);
    struct build *build = &(struct build){.include_folder = "include"};
    const char *host = "include/" HOST_HEADER;

    g_autoptr(GPtrArray) commands = commands_new();
    if (add_output(add_host_command(commands, build, host), host, "host", error) < 0)
        return -1;
    add_front_end(commands, "--precompile");
    return commands_run(commands, error);
}
