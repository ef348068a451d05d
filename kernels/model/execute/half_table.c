#include "kernels/model/execute/half_table.h"

#include <pthread.h>
#include <string.h>

enum {
    HALF_VALUES = 1 << 16,
};

static uint16_t *tabulate(struct formula formula, bool saturates)
{
    uint16_t *results = g_new(uint16_t, HALF_VALUES);
    for (size_t i = 0; i < HALF_VALUES; i++)
        results[i] = (uint16_t)i;
    for (uint16_t *piece = results; piece < results + HALF_VALUES; piece += CHUNK_LANES) {
        float arguments[CHUNK_LANES], values[CHUNK_LANES];
        elements_load_floats(arguments, piece, NPU_FLOAT16, CHUNK_LANES);
        formula.floats(values, arguments, arguments, CHUNK_LANES);
        elements_store_floats(piece, NPU_FLOAT16, values, CHUNK_LANES, saturates);
    }
    return results;
}

void half_table_compute(struct half_table *table, const struct core *core,
                        const struct instruction *instruction, struct formula formula)
{
    const struct operand *destination = &instruction->operands[0];
    const struct operand *source = &instruction->operands[1];
    if (destination->tensor.dtype != NPU_FLOAT16 || source->tensor.dtype != NPU_FLOAT16) {
        lanes_compute(core, instruction, formula);
        return;
    }
    bool saturates = core->registers.saturates;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!table->results[saturates])
        table->results[saturates] = tabulate(formula, saturates);
    const uint16_t *results = table->results[saturates];
    pthread_mutex_unlock(&lock);

    for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {
        uint16_t halves[CHUNK_LANES];
        memcpy(halves, chunk_address(&chunk, source), chunk.length * sizeof *halves);
        for (size_t i = 0; i < chunk.length; i++)
            halves[i] = results[halves[i]];
        memcpy(chunk_address(&chunk, destination), halves, chunk.length * sizeof *halves);
    }
}
