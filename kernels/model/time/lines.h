/* What each line of the kernel's source costs, over all cores. */
#ifndef MODEL_TIME_LINES_H
#define MODEL_TIME_LINES_H

#include "kernels/model/machine/core.h"

enum {
    LINE_CHAINS = 512,
};

/* One operation on one line. A high-level call is several of these. */
struct line_cost {
    struct npu_site site;
    enum npu_operation operation;
    enum npu_pipe pipe;
    uint64_t calls;
    uint64_t cycles; /* For which it kept its pipe busy. */
    uint64_t conflict_cycles;
    uint64_t global_bytes;
    struct line_cost *next_in_chain;
};

struct lines {
    GPtrArray *all; /* In the order of first use. */
    struct line_cost *chains[LINE_CHAINS];
};

void lines_init(struct lines *lines);
void lines_clear(struct lines *lines);
struct line_cost *lines_find(struct lines *lines, struct npu_site site,
                             enum npu_operation operation, enum npu_pipe pipe);

#endif
