#include "worker/programs/harness/device_tensor.h"

#include <string.h>

#include "worker/programs/harness/poison.h"

enum {
    /* A multiple of the alignment that aclrtMalloc gives, so the tensor keeps it. */
    GUARD_BYTES = 4096,
    BLOCK_BYTES = 32,
};

/* aclrtMalloc rounds a size up to a block and adds another, and honest kernels write there. */
static size_t rear_guard_offset(const struct problem_tensor *description)
{
    size_t blocks = (tensor_bytes(description) + BLOCK_BYTES - 1) / BLOCK_BYTES + 1;
    return GUARD_BYTES + blocks * BLOCK_BYTES;
}

static size_t guarded_bytes(const struct problem_tensor *description)
{
    return rear_guard_offset(description) + GUARD_BYTES;
}

static char *make_poison(const struct problem_tensor *description, size_t bytes)
{
    const struct dtype_traits *type = tensor_dtype(description);
    char *poison = g_malloc(bytes);
    memcpy(poison, poison_element(type->dtype), type->size);
    for (size_t filled = type->size; filled < bytes; filled *= 2)
        memcpy(poison + filled, poison, MIN(filled, bytes - filled));
    return poison;
}

static aclTensor *create_handle(const struct acl *acl, const struct problem_tensor *description,
                                void *address)
{
    int rank = (int)description->shape.count;
    int64_t dimensions[TENSOR_MAX_RANK] = {0};
    int64_t strides[TENSOR_MAX_RANK] = {0};
    for (int axis = rank - 1; axis >= 0; axis--) {
        dimensions[axis] = description->shape.items[axis];
        strides[axis] = axis == rank - 1 ? 1 : strides[axis + 1] * dimensions[axis + 1];
    }
    aclDataType type = (aclDataType)tensor_dtype(description)->dtype;
    return acl->aclCreateTensor(dimensions, rank, type, strides, 0, ACL_FORMAT_ND, dimensions, rank,
                                address);
}

/* Copies the bytes to a new allocation, in which the tensor starts at `offset`. */
static enum harness_status upload(const struct acl *acl, struct device_tensor *tensor,
                                  const char *bytes, size_t size, size_t offset)
{
    int code = acl->aclrtMalloc(&tensor->allocation, size, ACL_MEM_MALLOC_HUGE_FIRST);
    if (code == ACL_SUCCESS)
        code = acl->aclrtMemcpy(tensor->allocation, size, bytes, size, ACL_MEMCPY_HOST_TO_DEVICE);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_BROKEN, "Copying a tensor to the device", code);
    tensor->handle = create_handle(acl, tensor->description, (char *)tensor->allocation + offset);
    return tensor->handle ? HARNESS_DONE : harness_fail(HARNESS_BROKEN, "aclCreateTensor failed.");
}

enum harness_status device_tensor_load(const struct acl *acl, struct device_tensor *input,
                                       const char *path)
{
    size_t size = tensor_bytes(input->description);
    input->loaded = g_mapped_file_new(path, false, NULL);
    if (!input->loaded || g_mapped_file_get_length(input->loaded) != size)
        return harness_fail(HARNESS_BROKEN, "Cannot read %zu bytes from %s.", size, path);
    return upload(acl, input, g_mapped_file_get_contents(input->loaded), size, 0);
}

enum harness_status device_tensor_poison(const struct acl *acl, struct device_tensor *output)
{
    size_t size = guarded_bytes(output->description);
    g_autofree char *poison = make_poison(output->description, size);
    return upload(acl, output, poison, size, GUARD_BYTES);
}

static enum harness_status download(const struct acl *acl, const struct device_tensor *tensor,
                                    char *bytes, size_t size)
{
    int code = acl->aclrtMemcpy(bytes, size, tensor->allocation, size, ACL_MEMCPY_DEVICE_TO_HOST);
    if (code != ACL_SUCCESS)
        return acl_fail(acl, HARNESS_KERNEL_FAILED, "Copying a tensor from the device", code);
    return HARNESS_DONE;
}

static enum harness_status write_elements(const struct problem_tensor *description,
                                          const char *elements, const char *path)
{
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(path, elements, tensor_bytes(description),
                                  G_FILE_SET_CONTENTS_NONE, 0644, &cause))
        return harness_fail(HARNESS_BROKEN, "%s", cause->message);
    return HARNESS_DONE;
}

enum harness_status device_tensor_save(const struct acl *acl, const struct device_tensor *output,
                                       const char *path)
{
    const struct problem_tensor *description = output->description;
    size_t size = guarded_bytes(description);
    g_autofree char *bytes = g_malloc(size);
    enum harness_status status = download(acl, output, bytes, size);
    if (status != HARNESS_DONE)
        return status;

    g_autofree char *guard = make_poison(description, GUARD_BYTES);
    if (memcmp(bytes, guard, GUARD_BYTES) != 0 ||
        memcmp(bytes + rear_guard_offset(description), guard, GUARD_BYTES) != 0)
        return HARNESS_GUARD_OVERWRITTEN;
    return write_elements(description, bytes + GUARD_BYTES, path);
}

enum harness_status device_tensor_save_if_changed(const struct acl *acl,
                                                  const struct device_tensor *input,
                                                  const char *path)
{
    size_t size = tensor_bytes(input->description);
    g_autofree char *bytes = g_malloc(size);
    enum harness_status status = download(acl, input, bytes, size);
    if (status != HARNESS_DONE ||
        memcmp(bytes, g_mapped_file_get_contents(input->loaded), size) == 0)
        return status;
    return write_elements(input->description, bytes, path);
}

void device_tensor_free(const struct acl *acl, const struct device_tensor *tensor)
{
    if (tensor->allocation)
        acl->aclrtFree(tensor->allocation);
    if (tensor->loaded)
        g_mapped_file_unref(tensor->loaded);
}
