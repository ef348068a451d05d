/* Compiles op_host into the one library that holds the user's host code. */
#include <glob.h>

#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/runner.h"
#include "kernels/toolkit/builder/special_functions.h"
#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/source/files.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

static int add_compile(const struct build *build, GPtrArray *commands, const char *source,
                       const char *object, struct message *error)
{
    g_autofree char *path = g_canonicalize_filename(source, NULL);
    GPtrArray *command = compiler_add_host(commands, build, path);
    command_append(command, "-c", "-o", object, NULL);
    compiler_search(command, "op_host");
    /* Headers that both sides share lie here. */
    compiler_search(command, "op_kernel");
    return file_make_folders(object, error);
}

int host_compile(const struct build *build, struct message *error)
{
    g_auto(glob_t) sources = {0};
    /* A project of several operators may give each a folder. */
    if (glob("op_host/*.{cpp,cc,cxx}", GLOB_BRACE, NULL, &sources) != 0 &&
        glob("op_host/*/*.{cpp,cc,cxx}", GLOB_BRACE, NULL, &sources) != 0)
        return REFUSE(NULL, "op_host holds no .cpp file.", "op_host 中没有 .cpp 文件。");

    g_autoptr(GPtrArray) compiles = commands_new();
    g_autoptr(GPtrArray) links = commands_new();
    GPtrArray *link = commands_add(links, "g++", NULL);
    bool needs_special_functions = special_functions_may_be_named();
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        g_autofree char *object = g_strdup_printf(BUILD_FOLDER "/%s.o", sources.gl_pathv[i]);
        if (add_compile(build, compiles, sources.gl_pathv[i], object, error) < 0)
            return -1;
        if (needs_special_functions)
            command_append(compiles->pdata[i], "-include", "npupool/special_functions.h", NULL);
        command_append(link, object, NULL);
    }
    g_autofree char *library = g_build_filename(build->package, LAYOUT_HOST_LIBRARY, NULL);
    if (compiler_link(link, build, library, "register", error) < 0)
        return -1;
    int result = commands_run(compiles, error);
    return result == 0 ? commands_run(links, error) : result;
}
