/* Warns when the host copies back memory that no kernel wrote. */
#ifndef MODEL_CHECK_COPY_BACK_H
#define MODEL_CHECK_COPY_BACK_H

#include "kernels/interface/npupool/device.h"

void copy_back_begin_launch(const struct npu_launch *launch);

#endif
