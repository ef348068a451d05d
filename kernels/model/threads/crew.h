/* Threads that execute instructions: those of one core in order, and cores side by side. */
#ifndef MODEL_THREADS_CREW_H
#define MODEL_THREADS_CREW_H

#include "kernels/model/machine/core.h"

enum {
    /* More would only wait for the launching thread. */
    CREW_THREAD_LIMIT = 8,
};

/* An instruction, with all that it needs of its core as that was when it was issued. */
struct order {
    struct instruction instruction;
    struct inspection inspection;
    struct registers registers;
    uint32_t block;
};

/* Returns NULL if the system gives no threads. */
struct crew *crew_new(unsigned threads, size_t core_count, instruction_executor *execute);
bool crew_has_worked_for(const struct crew *crew, const struct core *core);
/*
 * Returns the core's next order, to be filled in before the crew is called again. Waits while too
 * many are pending.
 */
struct order *crew_add(struct crew *crew, struct core *core);
/* Waits until every order has been executed. */
void crew_finish(struct crew *crew);

#endif
