/* The lanes that GatherMask keeps. */
#ifndef MODEL_MACHINE_PATTERN_H
#define MODEL_MACHINE_PATTERN_H

#include "kernels/model/machine/instruction.h"

static inline bool pattern_keeps(const struct instruction *instruction, uint64_t row, uint64_t lane)
{
    static const uint8_t BUILT_IN_PATTERNS[] = {0, 0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
    uint8_t bits = instruction->operand_count > 2
                       ? *operand_address(&instruction->operands[2], row, lane)
                       : BUILT_IN_PATTERNS[instruction->mode % G_N_ELEMENTS(BUILT_IN_PATTERNS)];
    return bits >> lane % 8 & 1;
}

#endif
