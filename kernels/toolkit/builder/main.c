/* npu-opbuild: what a framework project's build.sh runs. It needs g++ and tar, and no CMake. */
#include <stdio.h>
#include <unistd.h>

#include "common/prefix.h"
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/builder/runner.h"

enum {
    EXIT_PROJECT_FAULT = 1,
    EXIT_USAGE = 2,
    EXIT_TOOLKIT_FAULT = 3,
};

typedef struct build build_t;

static void build_clear(struct build *build)
{
    g_free(build->vendor);
    g_free(build->include_folder);
    g_free(build->library_folder);
    g_free(build->package);
    op_registry_free(build->registry);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(build_t, build_clear)

static int remove_earlier_build(struct message *error)
{
    if (!g_file_test(BUILD_FOLDER, G_FILE_TEST_EXISTS))
        return 0;
    g_autoptr(GPtrArray) commands = commands_new();
    commands_add(commands, "rm", "-rf", BUILD_FOLDER, NULL);
    return commands_run(commands, error);
}

/* Kernels need the types and tiling structs that only running op_host can tell. */
static int read_definitions(struct build *build, struct message *error)
{
    int result = host_compile(build, error);
    if (result == 0)
        result = host_inspect(build, error);
    return result == 0 ? definitions_check(build) : result;
}

static int compile_project(struct build *build, struct message *error)
{
    /* Loading clang takes a third of a kernel's compile, and need not wait for op_host. */
    g_autofree char *program = prefix_path(COMPILER_FRONT_END);
    g_autoptr(process_t) front_end = process_start_ahead(program, error);
    if (!front_end)
        return -1;
    g_autoptr(GPtrArray) commands = commands_new();
    int result = read_definitions(build, error);
    if (result == 0)
        result = kernels_plan(build, commands, error);
    bool has_kernel = commands->len > 0;
    if (result == 0)
        result = api_plan(build, commands, error);
    if (result < 0)
        return result;
    return commands_run_with(has_kernel ? g_steal_pointer(&front_end) : NULL, commands, error);
}

static int build_project(struct build *build, const char *project, struct message *error)
{
    if (chdir(project) < 0)
        return FAIL_ERRNO(error, "cannot enter %s", project);
    int result = presets_read(build);
    if (result == 0)
        result = remove_earlier_build(error);
    if (result == 0)
        result = compile_project(build, error);
    if (result == 0)
        result = ops_info_write(build, error);
    if (result < 0)
        return result;
    g_autofree char *installer = installer_make(build, error);
    if (!installer)
        return -1;
    /* A worker does not know who will read its log, so both languages are printed. */
    printf("Built %1$s for the CPU model of %2$s.\n已生成 %1$s，目标为 %2$s 的 CPU 模型。\n",
           installer, build->soc->name);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: npu-opbuild PROJECT | --precompile\n", stderr);
        return EXIT_USAGE;
    }
    g_auto(build_t) build = {
        .include_folder = prefix_path("include"),
        .library_folder = prefix_path("lib64"),
    };
    struct message error;
    int result = g_str_equal(argv[1], "--precompile") ? compiler_precompile(&error)
                                                      : build_project(&build, argv[1], &error);
    if (result == BUILD_REFUSED)
        return EXIT_PROJECT_FAULT;
    if (result < 0) {
        fprintf(stderr, "npu-opbuild: %s\n", message_localized(&error));
        return EXIT_TOOLKIT_FAULT;
    }
    return 0;
}
