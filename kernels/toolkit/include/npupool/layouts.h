/* The enumerators that kernels and host tiling code each have under types of their own. */
#ifndef NPUPOOL_LAYOUTS_H
#define NPUPOOL_LAYOUTS_H

#define NPU_POSITIONS                                                                              \
    GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, TSCM
#define NPU_CUBE_FORMATS                                                                           \
    ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = ND, COLUMN_MAJOR = VECTOR + 1

#endif
