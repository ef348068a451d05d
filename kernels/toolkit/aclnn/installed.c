/* Finds an operator among the installed packages. */
#include <dlfcn.h>
#include <glib.h>

#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/include/npupool/executor.h"

static GStrv list_packages(void)
{
    g_autoptr(GStrvBuilder) packages = g_strv_builder_new();
    g_auto(GStrv) custom = g_strsplit(g_getenv("ASCEND_CUSTOM_OPP_PATH") ?: "", ":", 0);
    g_strv_builder_addv(packages, (const char **)custom);
    const char *opp = g_getenv("ASCEND_OPP_PATH");
    g_autofree char *vendors = opp ? g_build_filename(opp, "vendors", NULL) : NULL;
    g_autoptr(GDir) listing = vendors ? g_dir_open(vendors, 0, NULL) : NULL;
    for (const char *name = listing ? g_dir_read_name(listing) : NULL; name;
         name = g_dir_read_name(listing)) {
        g_autofree char *package = g_build_filename(vendors, name, NULL);
        g_strv_builder_add(packages, package);
    }
    return g_strv_builder_end(packages);
}

const char *npu_installed_description(const char *op_type)
{
    g_autofree char *symbol = g_strconcat(LAYOUT_DESCRIPTION_PREFIX, op_type, NULL);
    g_auto(GStrv) packages = list_packages();
    for (char **package = packages; *package; package++) {
        g_autofree char *path = g_build_filename(*package, LAYOUT_API_LIBRARY, NULL);
        void *library = **package ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
        const char *description = library ? dlsym(library, symbol) : NULL;
        if (description)
            return description;
        if (library)
            dlclose(library);
    }
    return NULL;
}
