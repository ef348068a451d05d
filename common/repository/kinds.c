#include "common/repository/kinds.h"

#include <string.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

const struct repository_kind REPOSITORY_KINDS[] = {
    /* A library of kernels, and a folder of tests. */
    {
        .name = "ops-blas",
        .has = LIST("build.sh", "include/cann_ops_blas.h"),
        .operators = "{blas,test}/*/*",
        .testable = "test/{*,*/*}/CMakeLists.txt",
        .sources = "blas/*/{,*/}NAME_*.cpp",
        .shared = "^(blas/common|test/(frame|utils|common))(/|$)",
        .unneeded = LIST("docs", "agent"),
        .templates = "scripts/",
        .recipe = "blas",
        .card_build_limit_s = 1800,
        .downloads = LIST("ops-tensor.git"),
    },
    /* A framework project for each operator. Its siblings have this shape too. */
    {
        .name = "ops-cv",
        .has = LIST("build.sh", "common/inc", "cmake"),
        .lacks = LIST("op_host"),
        .operators = "*/{*,*/*}/op_*",
        .testable = "*/{*,*/*}/op_{host,kernel,api}",
        /* An op_host that holds an op_api is part of an operator, and none itself. */
        .shared = "^(common|tests)(/|$)|/op_host$",
        .unneeded = LIST("docs", "agent"),
        .templates = "scripts/",
        .recipe = "example",
        .unit_recipe = "unit",
        .card_build_limit_s = 1800,
        .downloads = LIST("opbase.git", "cmake-master-044.tar.gz", "abseil-cpp-20230802.1.tar.gz",
                          "eigen-5.0.0.tar.gz", "json-3.11.3.tar.gz",
                          "makeself-release-2.5.0-patch1.tar.gz", "protobuf-25.1.tar.gz"),
    },
    {0},
};

const struct repository_kind *repository_kind_find(const char *name)
{
    for (const struct repository_kind *kind = REPOSITORY_KINDS; name && kind->name; kind++)
        if (strcmp(kind->name, name) == 0)
            return kind;
    return NULL;
}
