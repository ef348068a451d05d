#include "kernels/model/machine/global_memory.h"

#include <glib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

enum {
    MARGIN_BEFORE_BYTES = 1 << 20,
    /* Enough for every core to read a tile the size of its buffer. */
    MARGIN_AFTER_BYTES = 16 << 20,
};

static const size_t SIZE_LIMIT_BYTES = (size_t)64 << 30;

static GRecMutex lock;
static GTree *allocations;
static size_t taken_places; /* Every place below this one is in use. */

void global_memory_lock(void)
{
    g_rec_mutex_lock(&lock);
}

void global_memory_unlock(void)
{
    g_rec_mutex_unlock(&lock);
}

static int compare_starts(const void *left, const void *right)
{
    const struct allocation *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static int steer_to_address(const void *key, const void *address)
{
    const struct range *range = &((const struct allocation *)key)->readable;
    return ((const uint8_t *)address >= range->end) - ((const uint8_t *)address < range->start);
}

struct allocation *global_memory_find_allocation(const void *address)
{
    return allocations ? g_tree_search(allocations, steer_to_address, address) : NULL;
}

static size_t with_padding(size_t size)
{
    return round_up_to_block(size) + BLOCK_BYTES;
}

/* Several arguments may share an allocation. The address belongs to the last that starts by it. */
static const struct npu_argument *find_argument(const struct npu_launch *launch,
                                                const struct allocation *allocation,
                                                const uint8_t *address, bool needs_role)
{
    const struct npu_argument *found = NULL;
    for (size_t i = 0; i < launch->argument_count; i++) {
        const struct npu_argument *argument = &launch->arguments[i];
        const uint8_t *start = argument->address;
        if ((!needs_role || argument->role != NPU_ARGUMENT_UNKNOWN) && start >= allocation->start &&
            start <= address && (!found || start >= (const uint8_t *)found->address))
            found = argument;
    }
    return found;
}

bool global_memory_find_region(struct global_region *region, const struct npu_launch *launch,
                               const uint8_t *address)
{
    struct allocation *allocation = global_memory_find_allocation(address);
    if (!allocation)
        return false;
    const struct npu_argument *argument = find_argument(launch, allocation, address, true);
    /* An argument of unknown role has no range of its own, but it still lends its name. */
    const struct npu_argument *named =
        argument ? argument : find_argument(launch, allocation, address, false);
    uint8_t *start = argument ? argument->address : allocation->start;
    size_t size = argument ? argument->size : allocation->size;
    *region = (struct global_region){
        .allocation = allocation,
        .argument = argument,
        .name = named ? named->name : "GlobalTensor",
        .size = size,
        .writable = {start,
                     MIN(start + with_padding(size), allocation->start + allocation->padded_size)},
    };
    return true;
}

/*
 * An access far past a tensor must find nothing there: no other tensor, and no memory of the
 * process. So allocations lie from 3/8 to 5/8 of the way up the address space, where Linux puts
 * nothing unasked. Steps of the golden ratio keep any number of them far apart, which with 47 bits
 * is over 100 GiB for a hundred.
 */
static uint8_t *address_of_place(size_t place)
{
    unsigned address_bits = g_bit_storage(getauxval(AT_RANDOM)); /* That is on the first stack. */
    uint64_t fraction = (place + 1) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t address = (UINT64_C(3) << (address_bits - 3)) + (fraction >> (66 - address_bits));
    return GSIZE_TO_POINTER(address - address % MARGIN_BEFORE_BYTES);
}

void *npu_global_alloc(size_t size)
{
    if (size > SIZE_LIMIT_BYTES)
        return NULL;
    size_t padded_size = with_padding(size);
    size_t mapped_size = MARGIN_BEFORE_BYTES + padded_size + MARGIN_AFTER_BYTES;
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    while (global_memory_find_allocation(address_of_place(taken_places)))
        taken_places++;
    uint8_t *mapping = mmap(address_of_place(taken_places), mapped_size, PROT_READ,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    uint8_t *start = mapping + MARGIN_BEFORE_BYTES;
    if (mprotect(start, padded_size, PROT_READ | PROT_WRITE) < 0) {
        munmap(mapping, mapped_size);
        return NULL;
    }

    /* Faults on small pages would cost more than a kernel's arithmetic does. */
    madvise(start, padded_size, MADV_HUGEPAGE);

    struct allocation *allocation = g_new(struct allocation, 1);
    *allocation = (struct allocation){start,
                                      size,
                                      padded_size,
                                      {mapping, mapping + mapped_size},
                                      .place = taken_places++,
                                      .written.covered = {start, start + size}};
    if (!allocations)
        allocations = g_tree_new(compare_starts);
    g_tree_insert(allocations, allocation, allocation);
    return start;
}

int npu_global_free(void *address)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    struct allocation *allocation = global_memory_find_allocation(address);
    if (!allocation || allocation->start != address)
        return -1;
    g_tree_remove(allocations, allocation);
    taken_places = MIN(taken_places, allocation->place);
    munmap(allocation->readable.start, allocation->readable.end - allocation->readable.start);
    range_map_clear(&allocation->written);
    g_free(allocation);
    return 0;
}

int npu_global_contains(const void *address, size_t size)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    const struct allocation *allocation = global_memory_find_allocation(address);
    if (!allocation)
        return false;
    size_t offset = (const uint8_t *)address - allocation->start;
    return offset <= allocation->padded_size && size <= allocation->padded_size - offset;
}

void npu_global_written(void *address, size_t size)
{
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&lock);
    struct allocation *allocation = global_memory_find_allocation(address);
    if (allocation)
        range_map_set(&allocation->written, (struct range){address, (uint8_t *)address + size},
                      WRITTEN_BY_HOST);
}
