/* What a library imports, calls and runs as it loads, read from worker/disassemble.sh's output. */
#ifndef WORKER_DISASSEMBLY_H
#define WORKER_DISASSEMBLY_H

#include "worker/sources.h"

/* The callee of an instruction that makes a system call. */
#define DISASSEMBLY_SYSTEM_CALL "(system call)"

struct code_place {
    const struct source *source; /* NULL outside the learner's files. */
    gint64 line;
};

struct code_function {
    const char *name; /* Demangled. */
    guint64 address;
    struct code_place place;
};

struct code_call {
    const char *caller, *callee;
    struct code_place place;
};

typedef struct disassembly {
    GStringChunk *names;
    GPtrArray *imports;   /* Of names. */
    GArray *functions;    /* Of `struct code_function`. */
    GArray *calls;        /* Of `struct code_call`. */
    GArray *load_entries; /* The addresses, as guint64, that are called on loading or unloading. */
} Disassembly;

struct disassembly *disassembly_parse(const char *listing, const GPtrArray *sources);
void disassembly_free(struct disassembly *disassembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disassembly, disassembly_free)

#endif
