/* Reads a command line meant for the vendor's compiler, and keeps what npu-cc and g++ need of it.
 */
#ifndef TOOLKIT_COMPILER_OPTIONS_H
#define TOOLKIT_COMPILER_OPTIONS_H

#include "common/message.h"
#include "common/protocol/soc.h"

enum product {
    PRODUCT_LINKED,  /* A program or a shared library. */
    PRODUCT_OBJECT,  /* Or anything else at which g++ stops before it links. */
    PRODUCT_ARCHIVE, /* A static library. */
};

/* The texts are the command line's own. */
struct options {
    enum product product;
    const char *output;
    const char *launcher_folder; /* Where to write aclrtlaunch_*.h, or NULL. */
    const struct soc *soc;
    const char *built_for; /* The chip's name or its family's, or NULL if none was asked for. */
    bool is_lenient;       /* `cpu` mode. */
    bool syncs_manually;
    GPtrArray *flags;
    GPtrArray *inputs;         /* Files and libraries, in their order. */
    GPtrArray *device_sources; /* Those of them that are Ascend C. */
};

typedef struct options options_t;

/* `words` ends with NULL. The options must be cleared even after a failure. */
int options_parse(struct options *options, char *const *words, struct message *error);
void options_clear(struct options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(options_t, options_clear)

#endif
