/* Converts runs of float16 with the processor's own instructions. The results match float16.h. */
#ifndef MODEL_EXECUTE_HALF_VECTORS_H
#define MODEL_EXECUTE_HALF_VECTORS_H

#include <stddef.h>
#include <stdint.h>

void half_vectors_widen(float *floats, const uint16_t *halves, size_t count);
void half_vectors_narrow(uint16_t *halves, const float *floats, size_t count);

#endif
