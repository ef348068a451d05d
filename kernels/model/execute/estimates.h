/*
 * The card's coarse Reciprocal and Rsqrt. Recorded outputs match the 8-bit estimates that the Arm
 * architecture defines for FRECPE and FRSQRTE.
 */
#ifndef MODEL_EXECUTE_ESTIMATES_H
#define MODEL_EXECUTE_ESTIMATES_H

float estimate_reciprocal(float value);
float estimate_reciprocal_root(float value);

#endif
