#include "kernels/toolkit/builder/compiler.h"

#include <unistd.h>

#include "common/prefix.h"
#include "kernels/toolkit/builder/runner.h"
#include "kernels/toolkit/source/files.h"

#define HOST_HEADER "npupool/host_prelude.h"
#define SPECIAL_FUNCTIONS_HEADER "npupool/special_functions.h"
#define KERNEL_HEADER "npupool/operator_kernel.h"

/* Nothing is optimised: compiling takes longer than running does, and the model does the work. */
static GPtrArray *add_command(GPtrArray *commands, const struct build *build, const char *source)
{
    return commands_add(commands, "g++", source, "-pipe", "-fPIC", "-fvisibility=hidden",
                        "-fno-strict-aliasing", "-fmax-errors=20", build->is_debug ? "-g" : "-g1",
                        "-isystem", build->include_folder, NULL);
}

static GPtrArray *add_host_command(GPtrArray *commands, const struct build *build,
                                   const char *source)
{
    GPtrArray *command = add_command(commands, build, source);
    command_append(command, "-std=gnu++17", NULL);
    return command;
}

static GPtrArray *add_kernel_command(GPtrArray *commands, const struct build *build,
                                     const char *source)
{
    g_autofree char *aicore =
        g_strdup_printf("-D__CCE_AICORE__=%d", build->soc->family->cce_aicore);
    g_autofree char *arch = g_strdup_printf("-D__NPU_ARCH__=%d", build->soc->family->npu_arch);
    GPtrArray *command = add_command(commands, build, source);
    command_append(command, "-std=c++17", "-fpermissive", "-Wno-narrowing", "-ffp-contract=off",
                   aicore, arch, NULL);
    return command;
}

GPtrArray *compiler_add_host(GPtrArray *commands, const struct build *build, const char *source)
{
    GPtrArray *command = add_host_command(commands, build, source);
    command_append(command, "-include", HOST_HEADER, NULL);
    if (build->needs_special_functions)
        command_append(command, "-include", SPECIAL_FUNCTIONS_HEADER, NULL);
    return command;
}

GPtrArray *compiler_add_kernel(GPtrArray *commands, const struct build *build, const char *source)
{
    GPtrArray *command = add_kernel_command(commands, build, source);
    command_append(command, "-include", KERNEL_HEADER, NULL);
    /* A kernel may be named like a function of libm, such as asinh, and must not be taken for it.
     */
    command_append(command, "-Wno-builtin-declaration-mismatch", "-Wl,-Bsymbolic", NULL);
    /* As on a card, host functions that are left in the kernel's file are no part of the binary. */
    command_append(command, "-ffunction-sections", "-Wl,--gc-sections", NULL);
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
    const char *host = "include/" HOST_HEADER, *kernel = "include/" KERNEL_HEADER;

    g_autoptr(GPtrArray) commands = commands_new();
    if (add_output(add_host_command(commands, build, host), host, "host", error) < 0)
        return -1;
    unsigned cores_done = 0;
    for (build->soc = SOCS; build->soc < SOCS + SOC_COUNT; build->soc++) {
        const struct soc_family *family = build->soc->family;
        if (!(cores_done & family->core) && add_output(add_kernel_command(commands, build, kernel),
                                                       kernel, family->name, error) < 0)
            return -1;
        cores_done |= family->core;
    }
    return commands_run(commands, error);
}
