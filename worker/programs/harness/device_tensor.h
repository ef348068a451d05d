/* A case's tensors in device memory. They last until the device is closed. */
#ifndef WORKER_PROGRAMS_HARNESS_DEVICE_TENSOR_H
#define WORKER_PROGRAMS_HARNESS_DEVICE_TENSOR_H

#include "common/protocol/problem.h"
#include "worker/programs/harness/acl.h"

struct device_tensor {
    const struct problem_tensor *description;
    void *allocation;
    aclTensor *handle;
    GMappedFile *loaded; /* An input's elements as they were before the call. */
};

enum harness_status device_tensor_load(const struct acl *acl, struct device_tensor *input,
                                       const char *path);
/* Allocates an output between guard bytes, and fills both with poison. */
enum harness_status device_tensor_poison(const struct acl *acl, struct device_tensor *output);
/* Fails if the guard bytes have changed. */
enum harness_status device_tensor_save(const struct acl *acl, const struct device_tensor *output,
                                       const char *path);
/* Writes no file for an input that is as it was loaded. */
enum harness_status device_tensor_save_if_changed(const struct acl *acl,
                                                  const struct device_tensor *input,
                                                  const char *path);
void device_tensor_free(const struct acl *acl, const struct device_tensor *tensor);

#endif
