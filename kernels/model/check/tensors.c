#include "kernels/model/check/tensors.h"

#include "kernels/model/check/copy_back.h"

#include <string.h>

#include "kernels/interface/npupool/program.h"

static const struct npu_launch *running_launch;
static GPtrArray *tensors;

bool tensor_holds_filler(const struct global_tensor *tensor, struct range range)
{
    size_t bytes = range_bytes(range), offset = range.start - tensor->range.start;
    for (size_t i = 0; i < MIN(bytes, FILLER_BYTES); i++)
        if (range.start[i] != tensor->filler[(offset + i) % FILLER_BYTES])
            return false;
    return bytes <= FILLER_BYTES ||
           memcmp(range.start, range.start + FILLER_BYTES, bytes - FILLER_BYTES) == 0;
}

static bool is_passed_twice(const struct npu_argument *argument)
{
    for (size_t i = 0; i < running_launch->argument_count; i++) {
        const struct npu_argument *other = &running_launch->arguments[i];
        if (other != argument && other->address == argument->address && other->size > 0)
            return true;
    }
    return false;
}

/*
 * An output that the host filled with one value, other than zero, was poisoned. Zeros and other
 * contents may be what the kernel is meant to start from.
 */
static bool find_poison(struct global_tensor *tensor)
{
    static const uint8_t ZEROS[FILLER_BYTES];
    struct piece first = {0};
    if (tensor->role != NPU_ARGUMENT_OUTPUT ||
        !range_map_next(&tensor->region.allocation->written, tensor->range, &first) ||
        first.value != WRITTEN_BY_HOST || is_passed_twice(tensor->region.argument))
        return false;
    memcpy(tensor->filler, tensor->range.start, MIN(range_bytes(tensor->range), FILLER_BYTES));
    if (memcmp(tensor->filler, ZEROS, FILLER_BYTES) != 0 &&
        tensor_holds_filler(tensor, tensor->range))
        return true;
    memset(tensor->filler, 0, FILLER_BYTES);
    return false;
}

static void set_first_contents(struct global_tensor *tensor)
{
    if (tensor->role != NPU_ARGUMENT_OUTPUT && tensor->role != NPU_ARGUMENT_WORKSPACE) {
        range_map_set(&tensor->contents, tensor->range, CONTENT_SOUND);
        return;
    }
    tensor->is_poisoned = find_poison(tensor);
    const struct range_map *written = &tensor->region.allocation->written;
    for (struct piece piece = {0}; range_map_next(written, tensor->range, &piece);)
        if (piece.value != WRITTEN_BY_NOBODY && !tensor->is_poisoned)
            range_map_set(&tensor->contents, piece.range, CONTENT_SOUND);
}

static bool holds_arguments(struct range range)
{
    for (size_t i = 0; i < running_launch->argument_count; i++) {
        const uint8_t *address = running_launch->arguments[i].address;
        if (running_launch->arguments[i].role != NPU_ARGUMENT_UNKNOWN && address >= range.start &&
            address < range.end)
            return true;
    }
    return false;
}

static struct global_tensor *add_tensor(const struct global_region *region)
{
    struct range range = {region->writable.start, region->writable.start + region->size};
    struct global_tensor *tensor = g_new(struct global_tensor, 1);
    *tensor = (struct global_tensor){
        .region = *region,
        .range = range,
        .number = tensors->len,
        .role = region->argument ? region->argument->role : NPU_ARGUMENT_UNKNOWN,
        .is_watched = running_launch->program && running_launch->program->data_start,
        .holds_others = !region->argument && holds_arguments(range),
        .contents.covered = range,
        .dropped.covered = range,
        .writers.covered = range,
        .cache_writers.covered = range,
        .readers.covered = range,
    };
    region->allocation->is_used = true;
    set_first_contents(tensor);
    g_ptr_array_add(tensors, tensor);
    return tensor;
}

struct global_tensor *tensors_find(const uint8_t *address)
{
    for (guint i = 0; i < tensors->len; i++) {
        struct global_tensor *known = tensors->pdata[i];
        if (address >= known->range.start && address < known->range.end && !known->holds_others)
            return known;
    }
    struct global_region region;
    if (!global_memory_find_region(&region, running_launch, address))
        return NULL;
    for (guint i = 0; i < tensors->len; i++) {
        struct global_tensor *known = tensors->pdata[i];
        if (known->region.allocation == region.allocation &&
            known->region.argument == region.argument)
            return known;
    }
    return add_tensor(&region);
}

GPtrArray *tensors_all(void)
{
    return tensors;
}

static void retire_tensor(void *pointer)
{
    struct global_tensor *tensor = pointer;
    struct allocation *allocation = tensor->region.allocation;
    struct range_map *written = &allocation->written;
    /* Raw pointers may have written the rest, which the next launch must not take for poison. */
    if (tensor->role == NPU_ARGUMENT_OUTPUT)
        range_map_set(written, tensor->range, WRITTEN_BY_KERNEL);
    for (struct piece piece = {0}; range_map_next(&tensor->writers, tensor->range, &piece);)
        if (piece.value)
            range_map_set(written, piece.range, WRITTEN_BY_KERNEL);
    if (tensor->last_write.file && tensor->role == NPU_ARGUMENT_UNKNOWN) {
        /* The kernel's library may be unloaded before the memory is copied back. */
        allocation->last_write =
            (struct npu_site){g_intern_string(tensor->last_write.file), tensor->last_write.line};
        allocation->last_writing_block = tensor->last_writing_block;
    }
    range_map_clear(&tensor->contents);
    range_map_clear(&tensor->dropped);
    range_map_clear(&tensor->writers);
    range_map_clear(&tensor->cache_writers);
    range_map_clear(&tensor->readers);
    g_free(tensor);
}

void tensors_begin_launch(const struct npu_launch *launch)
{
    running_launch = launch;
    copy_back_begin_launch(launch);
    tensors = g_ptr_array_new_with_free_func(retire_tensor);
    /* An output must be seen before a raw pointer can change it, and even if nothing does. */
    for (size_t i = 0; i < launch->argument_count; i++)
        if (launch->arguments[i].role == NPU_ARGUMENT_OUTPUT && launch->arguments[i].size > 0)
            tensors_find(launch->arguments[i].address);
}

void tensors_end_launch(void)
{
    g_clear_pointer(&tensors, g_ptr_array_unref);
}
