/*
 * The CPU model as a kernel sees it. The Ascend C templates in ascendc/ only pack their arguments
 * for these calls, which keeps a kernel cheap to compile.
 */
#ifndef NPUPOOL_CORE_H
#define NPUPOOL_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A line of the user's source. */
struct npu_site {
    const char *file;
    int line;
};

/* The values are those of ge::DataType. */
enum npu_dtype {
    NPU_FLOAT32 = 0,
    NPU_FLOAT16 = 1,
    NPU_INT8 = 2,
    NPU_INT32 = 3,
    NPU_UINT8 = 4,
    NPU_INT16 = 6,
    NPU_UINT16 = 7,
    NPU_UINT32 = 8,
    NPU_INT64 = 9,
    NPU_UINT64 = 10,
    NPU_FLOAT64 = 11,
    NPU_BOOL = 12,
    NPU_BFLOAT16 = 27,
    NPU_OPAQUE = 28,
};

enum npu_memory {
    NPU_GLOBAL,
    NPU_UB,
    NPU_L1,
    NPU_L0A,
    NPU_L0B,
    NPU_L0C,
    NPU_BIAS_TABLE,
    NPU_FIXPIPE_TABLE,
    NPU_SCRATCH, /* Stands for the temporary space of high-level calls. */
    NPU_MEMORY_COUNT,
};

enum npu_pipe {
    NPU_PIPE_S,
    NPU_PIPE_V,
    NPU_PIPE_M,
    NPU_PIPE_MTE1,
    NPU_PIPE_MTE2,
    NPU_PIPE_MTE3,
    NPU_PIPE_FIX,
    NPU_PIPE_ALL,
};

enum npu_operation {
#define NPU_OPERATION(name, ...) NPU_OP_##name,
#include "operations.def"
#undef NPU_OPERATION
    NPU_OPERATION_COUNT,
};

/* Where a tensor starts. Addresses are the host's. */
struct npu_tensor {
    uint8_t *address;
    uint16_t buffer; /* The local buffer that it came from, or 0. */
    uint8_t memory;
    uint8_t dtype;
    uint32_t element_bits;
    uint8_t bypasses_l2; /* In global memory: 1 for reads, 2 for writes, or both. */
};

/* The running block. */

enum npu_property {
    NPU_BLOCK_INDEX,
    NPU_BLOCK_COUNT,
    NPU_SUB_BLOCK_INDEX,
    NPU_SUB_BLOCK_COUNT,
    NPU_IS_CUBE_CORE,
    NPU_IS_VECTOR_CORE,
    NPU_TILING_KEY,
    NPU_SYSTEM_WORKSPACE,
    NPU_USER_WORKSPACE,
    NPU_OPEN_PIPE,
    NPU_SYSTEM_CYCLE,
    NPU_MASK_COUNT, /* 0 unless the mask is in counter mode. */
};

int64_t npu_get(enum npu_property property);
bool npu_in_kernel(void);
/* Returns an argument of the kernel, which has at least this size. */
const void *npu_argument(size_t index, size_t size);
/* Reports a real API that the model lacks. The job's verdict becomes `unsupported`. */
void npu_report_unsupported(const char *name);

/* npu-cc reads these two calls, and removes them. The kind is an npu_kernel_kind. */
void npu_note_kind(int kind, bool has_key, uint64_t tiling_key);
void npu_note_cube_use(bool is_from_vector_core);

/* Local buffers and queues. */

/* A TPipe hands out local memory from its start. Closing one that is not open does nothing. */
void npu_pipe_open(struct npu_site site, void *pipe);
void npu_pipe_close(struct npu_site site, void *pipe, bool drain);
enum {
    NPU_UNMADE_POOL = UINT16_MAX,
};

/* A range of local memory that hands out buffers in order. Pool 0 is the whole memory. */
uint16_t npu_pool_create(struct npu_site site, uint16_t parent, enum npu_memory memory,
                         uint32_t bytes, uint32_t buffer_limit, uint16_t shared_with);
void npu_pool_reset(struct npu_site site, uint16_t pool);
uint16_t npu_buffer_create(struct npu_site site, uint16_t pool, enum npu_memory memory,
                           uint32_t bytes);
/* For a tensor that is a part of a TBuf. */
void npu_buffer_check_view(struct npu_site site, uint16_t buffer, uint32_t offset, uint64_t bytes);
void npu_allocator_open(struct npu_site site, enum npu_memory memory);
/* A buffer at an address of the kernel's own choosing. */
uint16_t npu_buffer_place(struct npu_site site, enum npu_memory memory, uint32_t offset,
                          uint32_t bytes);
/* The memory that no buffer has taken, as a buffer that reserves nothing. */
uint16_t npu_buffer_spare(struct npu_site site, enum npu_memory memory);
/* Room for an array in the unified buffer, given back in the reverse order. */
uint64_t npu_array_push(struct npu_site site, uint32_t bytes);
void npu_array_pop(uint32_t bytes);
/* Returns where the buffer starts in its memory. */
uint32_t npu_buffer_offset(uint16_t buffer);
/* Sets the tensor's place to the buffer's start, and returns the buffer's size in bytes. */
uint32_t npu_buffer_locate(struct npu_site site, uint16_t buffer, struct npu_tensor *tensor);

/* The place that a kernel's pointer stands for. */
struct npu_tensor npu_tensor_at(enum npu_memory memory, uint64_t pointer, enum npu_dtype dtype);
/* Returns where the tensor starts in its memory. */
uint32_t npu_local_offset(const struct npu_tensor *tensor);
/* The same as a kernel's pointer has it, which in `cpu` mode is the host's address. */
uint64_t npu_local_pointer(const struct npu_tensor *tensor);

enum {
    NPU_QUEUE_CAPACITY = 64,
};

/* The state of a TQue, which the kernel holds. */
struct npu_queue {
    uint8_t producer, consumer; /* Pipes. */
    uint8_t depth;
    uint8_t buffer_count, next_buffer;
    uint8_t head, length;
    uint16_t buffers[NPU_QUEUE_CAPACITY];
    uint16_t waiting[NPU_QUEUE_CAPACITY];
};

void npu_queue_init(struct npu_site site, struct npu_queue *queue, uint16_t pool,
                    enum npu_memory memory, uint32_t buffer_count, uint32_t bytes);
/* Adds a buffer at an address of the kernel's own choosing. */
void npu_queue_place(struct npu_site site, struct npu_queue *queue, enum npu_memory memory,
                     uint32_t offset, uint32_t bytes);
uint16_t npu_queue_alloc(struct npu_site site, struct npu_queue *queue);
void npu_queue_push(struct npu_site site, struct npu_queue *queue, uint16_t buffer,
                    enum npu_pipe producer, enum npu_pipe consumer);
uint16_t npu_queue_pop(struct npu_site site, struct npu_queue *queue);
void npu_queue_free(struct npu_site site, struct npu_queue *queue, uint16_t buffer);
/* Waits for the flags that FreeTensor raised, which gives their ids back. */
void npu_queue_free_events(struct npu_site site, struct npu_queue *queue);
bool npu_queue_has_idle_buffer(struct npu_site site, const struct npu_queue *queue);

/* Ordering. */

void npu_set_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id);
void npu_wait_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id);
int npu_event_take(struct npu_site site, enum npu_pipe from, enum npu_pipe to, bool reserve);
void npu_event_release(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id);
void npu_pipe_barrier(struct npu_site site, enum npu_pipe pipe);

struct npu_signal_spaces {
    const struct npu_tensor *global, *local;
};

/* Waits for `participants` blocks, or with 0 for all. With no spaces a card uses flags. */
void npu_sync_all(struct npu_site site, bool vector_cores_only,
                  const struct npu_signal_spaces *spaces, int32_t participants);

/* Flags between cores. The mode says which cores must all set it, and which then get it. */
void npu_set_core_flag(struct npu_site site, unsigned mode, enum npu_pipe pipe, unsigned id);
void npu_wait_core_flag(struct npu_site site, enum npu_pipe pipe, unsigned id);

/* IBSet or IBWait. Each signal that is sent ends one wait for the same block and event. */
void npu_signal_block(struct npu_site site, const struct npu_signal_spaces *spaces, int32_t block,
                      int32_t event, bool waits);

enum npu_turn_step {
    NPU_TURNS_BEGIN,
    NPU_TURN_AWAIT,
    NPU_TURN_PASS,
};

/* Lets the vector blocks work in the order of their numbers. */
void npu_take_turns(struct npu_site site, const struct npu_signal_spaces *spaces,
                    enum npu_turn_step step);

/* Vector instructions. */

enum npu_lane_choice {
    NPU_LANES_COUNT,     /* The first mask[0] elements, however many repeats that takes. */
    NPU_LANES_PREFIX,    /* The first mask[0] lanes of each repeat. */
    NPU_LANES_BITS,      /* The lanes whose bits are set. */
    NPU_LANES_FROM_CORE, /* Whatever SetVectorMask chose. */
};

struct npu_lanes {
    enum npu_lane_choice choice;
    uint32_t repeats;
    uint64_t mask[2];
};

/* From start to start, in blocks of 32 bytes. */
struct npu_strides {
    uint32_t block, repeat;
};

struct npu_vector_call {
    enum npu_operation operation;
    struct npu_lanes lanes;
    /* The destination, then the sources. Unused ones are NULL. */
    const struct npu_tensor *tensors[3];
    struct npu_strides strides[3];
    const void *scalar; /* Of the first source's type, if the call takes one. */
    int mode;           /* The rounding, comparison or selection mode. */
    const struct npu_tensor *selector;
};

enum npu_round_mode {
    NPU_ROUND_NONE,
    NPU_ROUND_RINT,
    NPU_ROUND_FLOOR,
    NPU_ROUND_CEIL,
    NPU_ROUND_AWAY,
    NPU_ROUND_TRUNC,
    NPU_ROUND_ODD,
};

enum npu_compare_mode {
    NPU_COMPARE_LT,
    NPU_COMPARE_GT,
    NPU_COMPARE_EQ,
    NPU_COMPARE_LE,
    NPU_COMPARE_GE,
    NPU_COMPARE_NE,
};

enum npu_select_mode {
    NPU_SELECT_SAME_BITS, /* Every repeat uses the selector's first bits. */
    NPU_SELECT_SCALAR,
    NPU_SELECT_TENSOR,
};

enum {
    /* The mode of an And or Or whose 8-bit or 32-bit tensors are taken as 16-bit ones. */
    NPU_LOGIC_OF_WORDS = 1,
};

void npu_vector(struct npu_site site, const struct npu_vector_call *call);
void npu_set_mask(uint64_t low, uint64_t high);
/* SetVectorMask. In counter mode a prefix is the number of elements. */
void npu_choose_mask(struct npu_site site, const struct npu_lanes *lanes);
void npu_set_mask_counting(bool counting);
/* SetMaskCount, which is to blame if the mode is left on. */
void npu_begin_mask_counting(struct npu_site site);
void npu_set_dequantize_scale(float scale);
void npu_set_saturation(bool saturates);
/* Copies the register below to the tensor, or back. */
void npu_move_compare_register(struct npu_site site, const struct npu_tensor *tensor,
                               bool to_tensor);
/* The 128-bit register that Compare writes and Select reads when they are given no tensor. */
struct npu_tensor npu_compare_register(void);
uint32_t npu_compare_register_word(void);

/* Reductions. */

enum npu_reduction {
    NPU_REDUCE_SUM,
    NPU_REDUCE_MAX,
    NPU_REDUCE_MIN,
};

enum npu_reduce_order {
    NPU_VALUE_THEN_INDEX,
    NPU_INDEX_THEN_VALUE,
    NPU_ONLY_VALUE,
    NPU_ONLY_INDEX,
};

struct npu_reduce_call {
    enum npu_operation operation;
    enum npu_reduction reduction;
    enum npu_reduce_order order;
    struct npu_lanes lanes;
    const struct npu_tensor *destination, *source;
    struct npu_strides source_strides;
    uint32_t result_stride;              /* In units of one repeat's results. */
    const struct npu_tensor *work_space; /* Only a reduction of a whole tensor has one. */
};

enum npu_reduce_register {
    NPU_REGISTER_SUM,
    NPU_REGISTER_EXTREME,
    NPU_REGISTER_EXTREME_AND_INDEX,
};

void npu_reduce(struct npu_site site, const struct npu_reduce_call *call);
/* The last reduction's value and index over all its repeats, each as bits of its own type. */
void npu_reduce_result(struct npu_site site, enum npu_dtype dtype, enum npu_reduce_register wanted,
                       uint64_t *value, uint64_t *index);

/* Rearranging. */

void npu_fill_blocks(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, uint32_t repeats, struct npu_strides strides);
/* Gather, Gatherb or Scatter. The tensors are the one in order, the indexed one and the offsets. */
void npu_move_by_offsets(struct npu_site site, const struct npu_vector_call *call, uint32_t base);
/*
 * GatherMask. Without a selector, the mode is a built-in pattern. Lanes that have a count give the
 * length of each repeat, and any others mean whole ones. Returns the number of elements kept.
 */
uint64_t npu_compact(struct npu_site site, const struct npu_vector_call *call);

struct npu_matrices {
    uint32_t count, rows, columns;
};

/* The values are those of TransposeType. */
enum npu_transpose_kind {
    NPU_TRANSPOSE_UNSET,
    NPU_TRANSPOSE_SQUARE,
    NPU_TRANSPOSE_TO_NHWC,
    NPU_TRANSPOSE_TO_NCHW,
};

struct npu_transpose_call {
    const struct npu_tensor *destination, *source, *work_space;
    enum npu_transpose_kind kind;
    uint16_t images, channels, height, width;
};

void npu_transpose(struct npu_site site, const struct npu_transpose_call *call);

/* The 16 blocks that TransDataTo5HD reads or writes in its first repeat. */
struct npu_block_list {
    uint64_t addresses[16];
    uint32_t repeat_stride;
    bool high_half;
};

void npu_transpose_blocks(struct npu_site site, enum npu_dtype dtype, uint32_t repeats,
                          const struct npu_block_list *destination,
                          const struct npu_block_list *source);

/* Sorting, from high to low. A record is a score with its index, or a region proposal. */

/* With indices this is Sort32, and with NULL it is RpSort16. */
void npu_sort(struct npu_site site, const struct npu_tensor *destination,
              const struct npu_tensor *source, const struct npu_tensor *indices, uint32_t repeats);

/* The same as a kernel's own call, whose constraints are checked. */
void npu_sort_groups(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_tensor *indices,
                     uint32_t repeats);

struct npu_merge_call {
    enum npu_operation operation;
    const struct npu_tensor *destination, *lists[4];
    const uint16_t *lengths;
    unsigned valid_lists; /* One bit for each. */
    bool stops_at_first_end;
    uint32_t repeats;
};

void npu_merge(struct npu_site site, const struct npu_merge_call *call);
/* The same as a kernel's own call. */
void npu_merge_lists(struct npu_site site, const struct npu_merge_call *call);
void npu_check_merge_result(struct npu_site site);
/* How many records the last merge took from a list. */
uint16_t npu_merged_count(unsigned list);
/* ProposalConcat or ProposalExtract. */
void npu_move_proposal_field(struct npu_site site, enum npu_operation operation,
                             const struct npu_tensor *proposals, const struct npu_tensor *values,
                             uint32_t repeats, int32_t field);

/* Copies. */

/* `rows` runs of `row_bytes`. A gap is the bytes from the end of one run to the next. */
struct npu_copy_shape {
    uint32_t rows;
    uint64_t row_bytes;
    int64_t source_gap, destination_gap;
};

struct npu_padding {
    uint8_t left, right; /* Elements. */
    const void *value;   /* NULL for the value of SetPadValue. */
};

/* A kernel's own DataCopy and DataCopyPad. Each checks its constraints, and is one of the next. */
void npu_data_copy(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, uint32_t count);
void npu_data_copy_blocks(struct npu_site site, const struct npu_tensor *destination,
                          const struct npu_tensor *source, const struct npu_copy_shape *shape);

enum npu_pad_form {
    NPU_PAD_BY_ELEMENT,
    NPU_PAD_BY_PATTERN, /* The padding's value is 64 bits, whatever the element's type. */
    NPU_PAD_AT_THE_END, /* Rows lie end to end in local memory. */
};

void npu_data_copy_pad(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, const struct npu_copy_shape *shape,
                       const struct npu_padding *padding, enum npu_pad_form form);

void npu_copy_elements(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, uint32_t count);
void npu_copy_rows(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, const struct npu_copy_shape *shape);
/* Each row starts on a block in local memory, whatever its length. `padding` is for loads. */
void npu_copy_padded(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_copy_shape *shape,
                     const struct npu_padding *padding);

/* One dimension of a sliced copy, innermost first. All but `burst_blocks` count elements. */
struct npu_slice {
    uint32_t first, last, gap, burst_blocks, length;
};

void npu_copy_slices(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_slice *destination_slices,
                     const struct npu_slice *source_slices, size_t rank);

/* Matrices that lie row by row on one side and as strips of `strip_columns` on the other. */
struct npu_fractal_shape {
    struct npu_matrices matrices;
    uint32_t strip_columns;
    /* In elements, from start to start. */
    uint64_t plain_matrix_stride, plain_row_stride;
    uint64_t fractal_matrix_stride, strip_stride, strip_row_stride;
};

/* A load makes strips, padded with zeros, and a store makes rows. */
void npu_copy_fractals(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, const struct npu_fractal_shape *shape);
void npu_set_pad_value(const void *value, size_t size);
/* Later stores to global memory combine with what is there. NPU_OP_DataCopy switches that off. */
void npu_set_atomic_operation(enum npu_operation operation);
void npu_set_atomic_type(enum npu_dtype dtype);

/* The scalar unit. */

/* Issues GetValue, SetValue or Subscript, and returns the element for the caller to access. */
void *npu_element(struct npu_site site, enum npu_operation operation,
                  const struct npu_tensor *tensor, uint64_t index, size_t size);
/* Returns the element's pointer, and remembers its buffer for the access that follows. */
uint64_t npu_subscript(const struct npu_tensor *tensor, uint64_t offset);
/* Writes back the tensor's cache line, or with NULL the whole cache. */
void npu_clean_cache(struct npu_site site, const struct npu_tensor *tensor);
/* Precedes an access to global memory that skips the cache. Other cores may run first. */
void npu_bypass_cache(struct npu_site site, enum npu_operation operation, uint64_t address,
                      size_t size);
float npu_widen(enum npu_dtype dtype, uint16_t bits);
uint16_t npu_narrow(enum npu_dtype dtype, double value, enum npu_round_mode mode);
double npu_round_to_integer(double value, enum npu_round_mode mode);

/* Debugging. */

struct npu_print_argument {
    enum {
        NPU_PRINT_INTEGER,
        NPU_PRINT_FLOAT,
        NPU_PRINT_POINTER,
    } kind;
    int64_t integer;
    double real;
    const void *pointer;
};

void npu_print(const char *format, const struct npu_print_argument *arguments, size_t count);
void npu_dump(struct npu_site site, const struct npu_tensor *tensor, uint32_t label, uint32_t count,
              const uint32_t *shape, size_t rank);
void npu_print_blocks(struct npu_site site, const struct npu_tensor *tensor, uint32_t count);
/* Stops the launch. `condition` is NULL for Trap. */
__attribute__((noreturn)) void npu_assertion_failed(struct npu_site site, const char *condition);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
