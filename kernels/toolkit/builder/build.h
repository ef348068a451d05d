/*
 * One build of a framework project, from the project's own folder. Compilers are given whole paths,
 * so that a fault is never taken for one in a copy of its file.
 *
 * A step returns -1 with `error` set when the fault is the toolkit's or the host's. When it is the
 * project's, the step prints a diagnostic as a compiler would, and returns BUILD_REFUSED.
 */
#ifndef TOOLKIT_BUILDER_BUILD_H
#define TOOLKIT_BUILDER_BUILD_H

#include "common/protocol/soc.h"
#include "kernels/toolkit/description/description.h"

enum {
    BUILD_REFUSED = -2,
};

#define BUILD_FOLDER "build_out"
#define BUILD_PACKAGES BUILD_FOLDER "/packages"

struct build {
    const struct soc *soc;
    char *vendor;
    bool is_debug;
    char *include_folder, *library_folder; /* The toolkit's. */
    char *package;                         /* Its folder under BUILD_PACKAGES. */
    struct op_registry *registry;          /* Written by the code of op_host: see definition.h. */
};

/* A `place` that is NULL stands for op_host as a whole. */
#define REFUSE(place, english, chinese, ...)                                                       \
    __extension__({                                                                                \
        struct message reason;                                                                     \
        MESSAGE_SET(&reason, english, chinese, ##__VA_ARGS__);                                     \
        build_print_error(place, &reason);                                                         \
        BUILD_REFUSED;                                                                             \
    })

void build_print_error(const struct op_place *place, const struct message *message);

/* Reads the chip, the vendor's name and the build type from CMakePresets.json. */
int presets_read(struct build *build);
/* Compiles and links op_host. */
int host_compile(const struct build *build, struct message *error);
/* Loads the host library in a confined child, and sets `registry`. */
int host_inspect(struct build *build, struct message *error);

/* Gives the operator a kernel for each variant, and each tensor a type and a format for each. */
int variants_expand(struct op_description *op);

/* These write sources, and add the commands that compile them. */
int kernels_plan(const struct build *build, GPtrArray *commands, struct message *error);
int api_plan(const struct build *build, GPtrArray *commands, struct message *error);

int ops_info_write(const struct build *build, struct message *error);
/* Makes the installer, and returns its path. */
char *installer_make(const struct build *build, struct message *error);

#endif
