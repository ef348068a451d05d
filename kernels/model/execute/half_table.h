/* A costly function of one float16 has so few arguments that it is looked up instead. */
#ifndef MODEL_EXECUTE_HALF_TABLE_H
#define MODEL_EXECUTE_HALF_TABLE_H

#include "kernels/model/execute/lanes.h"

/* Starts zeroed. It has the results without saturation and with it, each made when first needed. */
struct half_table {
    uint16_t *results[2];
};

/* Gives what `lanes_compute` gives, for a formula of the first source alone. */
void half_table_compute(struct half_table *table, const struct core *core,
                        const struct instruction *instruction, struct formula formula);

#endif
