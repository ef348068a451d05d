/* One AI core: its local memories and registers, and the block that it is running. */
#ifndef MODEL_MACHINE_CORE_H
#define MODEL_MACHINE_CORE_H

#include <glib.h>

#include "common/protocol/soc.h"
#include "kernels/interface/npupool/program.h"
#include "kernels/model/machine/instruction.h"

enum {
    EVENT_LIMIT = 8,
    CORE_FLAG_LIMIT = 16,
    CORE_FLAG_MODES = 3,
    /* Each local memory starts on such a boundary, so an address's low bits are its offset. */
    MEMORY_SPACING = 1 << 20,
    /* Fills unwritten memory that is not poisoned. It is a small number in every float type. */
    GARBAGE_BYTE = 0x3b,
};

struct local_memory {
    uint8_t *base;
    uint32_t size;
    uint32_t allocated; /* By TPipe. More than `size` once the kernel has asked for too much. */
    uint32_t prepared;  /* The bytes from the start that any block has been given. */
};

enum buffer_state {
    BUFFER_UNQUEUED, /* It belongs to no queue. */
    BUFFER_FREE,
    BUFFER_HELD,
    BUFFER_ENQUEUED,
};

/* A TBuf, one buffer of a TQue, a static tensor or a TBufPool. */
struct buffer {
    struct npu_site site;
    enum npu_memory memory;
    uint32_t offset, size;
    /* Of a pool: its bytes and buffers in use, and the most buffers that it may have. */
    uint32_t allocated, buffer_count, buffer_limit;
    enum buffer_state state;
    struct npu_site state_site; /* The call that put it in that state. */
    struct flag filled, freed;  /* What EnQue and FreeTensor raised. */
    bool was_freed;
};

struct registers {
    bool mask_counts;
    uint64_t mask[2];
    _Alignas(BLOCK_BYTES) uint8_t compare_bits[BLOCK_BYTES];
    enum npu_operation atomic_operation;
    enum npu_dtype atomic_dtype;
    bool has_pad_value;
    uint64_t pad_value;
    float dequantize_scale;
    bool saturates;
    struct npu_cube_settings cube;
    uint16_t merged_counts[4];
    uint8_t reserved_events[NPU_PIPE_ALL][NPU_PIPE_ALL];
};

/* What the block has called so far, for the constraints that span several calls. */
struct usage {
    bool has_set_mask_mode, has_set_dequantize_scale;
    /* The calls that are to blame if a mode is left on. A site with no file is none. */
    struct npu_site counting_site, mask_site, atomic_site, turn_site;
    struct reduction_use {
        enum npu_operation operation;
        enum npu_reduction kind;
        enum npu_dtype dtype;
        bool is_adjacent, is_by_count, is_in_counter_mode;
    } reduction; /* The latest. */
    bool merge_stopped_early;
    /* Of the queues between two pipes: the buffers that are not free, and the most at one time. */
    uint8_t held_buffers[NPU_PIPE_ALL][NPU_PIPE_ALL], most_held_buffers[NPU_PIPE_ALL][NPU_PIPE_ALL];
    unsigned buffer_count;                            /* Of the TPipe. */
    unsigned allocated_memories;                      /* By a LocalMemAllocator, one bit each. */
    uint8_t given_events[NPU_PIPE_ALL][NPU_PIPE_ALL]; /* The ids that the TPipe has handed out. */
    uint16_t core_flags;                              /* The ids that it has set, one bit each. */
    bool has_synced_by_flags, has_seen_signal_space;
    int open_turns; /* Calls of WaitPreBlock less those of NotifyNextBlock. */
};

struct core {
    const struct soc *soc;
    const struct npu_launch *launch;
    unsigned index; /* Among the cores of the launch. */
    unsigned group; /* The cores of a group run one block together. */
    bool is_cube, is_vector;
    bool is_poisoned; /* The host poisoned an output, so unwritten local memory is poison too. */
    uint32_t block, sub_block;
    struct local_memory memories[NPU_MEMORY_COUNT];
    void *open_pipe;          /* The kernel's TPipe. */
    const void *last_matmul;  /* The Matmul object whose data the cube unit holds. */
    uint32_t shared_products; /* That a vector core has asked for, or a cube core has made. */
    bool drives_cube;         /* A vector core whose cube core only serves its Matmul calls. */
    struct range mailboxes;   /* Where its Matmul passes local tensors, as if in global memory. */
    GArray *buffers;          /* A buffer's number is its index, and 0 is no buffer. */
    struct registers registers;
    struct usage usage;
    uint64_t call_number; /* Of the call in progress: see `call_begin`. */
    struct {
        uint64_t value, index;
    } reduced; /* By the latest reduction, once the backlog is settled. */
    const struct instruction *instruction; /* The one in progress. */
    uint32_t global_reads;
    /* Flags between cores, each a `struct signal`. */
    GQueue sent_flags[CORE_FLAG_MODES][CORE_FLAG_LIMIT], received_flags[2 * CORE_FLAG_LIMIT];
    struct npu_site received_site; /* Where the latest of those was set. */
    GHashTable *block_signals;     /* See api/block_signals.c. May be NULL. */
    bool uses_local_pointers;      /* The block has taken a raw pointer to local memory. */
    bool is_referenced; /* The kernel has made a plain reference to its UB, whose uses go unseen. */
    struct npu_tensor subscripted; /* The latest element of UB that tensor(i) has named. */
    /* For the kernel's variables: see npupool/reach.h. */
    struct range stack;
    uint8_t *stack_top;
    uint64_t scalar_operations; /* That the estimate has yet to count. */
    struct core_checks *checks;
};

struct core *core_new(const struct soc *soc, const struct npu_launch *launch, unsigned index);
void core_free(struct core *core);
/* Gives the core the state in which a block starts. */
void core_begin_block(struct core *core, uint32_t block);
void core_fill_with_garbage(const struct core *core, enum npu_memory memory, struct range range);
/* Fills the memory up to `end` with garbage where no block has yet had it. */
void core_prepare_memory(struct core *core, enum npu_memory memory, uint64_t end);

/* The block's number as GetBlockIdx gives it. */
uint32_t core_block_index(const struct core *core);
uint32_t core_sub_block_count(const struct core *core);

static inline struct buffer *core_buffer(const struct core *core, uint16_t number)
{
    return number > 0 && number < core->buffers->len
               ? &g_array_index(core->buffers, struct buffer, number)
               : NULL;
}

/* Tells whether the model sees every access of the kernel's. In `cpu` mode it sees only calls. */
static inline bool core_is_confined(const struct core *core)
{
    return core->launch->program && core->launch->program->data_start;
}

const char *memory_name(enum npu_memory memory);
const char *pipe_name(enum npu_pipe pipe);

#endif
