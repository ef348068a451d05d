/* The numbers by which clang knows __gm__, __ubuf__ and their kin. */
#ifndef NPUPOOL_ADDRESS_SPACES_H
#define NPUPOOL_ADDRESS_SPACES_H

#define NPU_SPACE_GM 1
#define NPU_SPACE_UB 2
/* The scalar unit reaches none of the rest. */
#define NPU_SPACE_L1 3
#define NPU_SPACE_L0A 4
#define NPU_SPACE_L0B 5
#define NPU_SPACE_L0C 6
#define NPU_SPACE_FIXPIPE 7
#define NPU_SPACE_SCALAR_BUFFER 8

#endif
