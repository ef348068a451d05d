/* A Matmul object lies in the kernel's memory, so each call works on a checked copy of it. */
#ifndef MODEL_MATMUL_OBJECT_H
#define MODEL_MATMUL_OBJECT_H

#include "kernels/interface/npupool/matmul.h"
#include "kernels/model/constraints/constraint.h"

struct object {
    struct call call;
    struct npu_matmul *home;
    struct npu_matmul state;
    bool is_asynchronous; /* The call returns without waiting for the cube core. */
};

/* Checks its bytes, and the tiling and the shape against their constraints. */
void object_open(struct object *object, struct npu_site site, const char *name,
                 struct npu_matmul *home);
void object_close(const struct object *object);
struct npu_matmul_output object_output(const struct object *object,
                                       const struct npu_matmul_output *given);

#endif
