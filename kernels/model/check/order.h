/*
 * What flags and barriers order between cores, as vector clocks with an entry for each pipe of each
 * core. Blocks that take turns on one core are one party.
 */
#ifndef MODEL_CHECK_ORDER_H
#define MODEL_CHECK_ORDER_H

#include "kernels/model/machine/core.h"

enum {
    ORDER_ISSUED_BITS = 18,
};

/* Who touched some bytes, as the value of a range map. It is 0 if nobody has. */
union visit {
    uint64_t value;
    struct {
        uint64_t exists : 1, core : 7, pipe : 3, block : 16, line : 16;
        uint64_t is_atomic : 1, could_be_signal : 1;
        uint64_t was_passed : 1; /* It read what another core, or for a scalar any, had written. */
        /*
         * The pipe's instructions up to its core's last signal. All the accesses between two
         * signals count as the first of them, which keeps the maps small and accuses nobody.
         */
        uint64_t issued : ORDER_ISSUED_BITS;
    };
};

void order_begin_launch(void);
/* Takes in flags between cores, barriers, and the signs that cores order themselves by memory. */
void order_follow(const struct core *core, const struct instruction *instruction);
union visit order_visit(const struct core *core, enum npu_pipe pipe, struct npu_site site);
/* Whether the visit is another core's, and nothing puts it before this core's instruction. */
bool order_races(const struct core *core, union visit other);

#endif
