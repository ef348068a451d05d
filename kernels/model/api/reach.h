/* Keeps a kernel that npu-cc compiled to its own memories. npupool/reach.h has its side. */
#ifndef MODEL_API_REACH_H
#define MODEL_API_REACH_H

#include "kernels/model/machine/core.h"

/* Stops the launch unless the running kernel's program has this function for the model to call. */
void reach_check_callback(void (*function)(void));

#endif
