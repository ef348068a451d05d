/*
 * The instruction stream. Every Ascend C call becomes an instruction (api/), which the model
 * checks (check/), executes (execute/) and times (time/). Those parts know nothing of each other.
 */
#ifndef MODEL_MACHINE_INSTRUCTION_H
#define MODEL_MACHINE_INSTRUCTION_H

#include "kernels/interface/npupool/cube.h"
#include "kernels/model/machine/operand.h"
#include "kernels/model/machine/signal.h"

struct core;

enum {
    OPERAND_LIMIT = 5,
};

/* A flag between two pipes of a core. */
struct flag {
    enum npu_pipe from, to;
    /* The kernel's own flags have an event id. A queue's belong to a buffer instead. */
    int id;
    uint16_t buffer;
    bool frees_buffer;
    bool is_internal; /* A high-level call's own, which takes none of the kernel's event ids. */
};

enum access_route {
    ROUTE_CALL,
    ROUTE_POINTER,
    ROUTE_UNCACHED, /* It skips the data cache. */
};

struct instruction {
    enum npu_operation operation;
    enum npu_pipe pipe;
    struct npu_site site;
    /* The written operand, if any, comes first. */
    struct operand operands[OPERAND_LIMIT];
    size_t operand_count;
    /* An immediate that stands for the last source, in the first source's type. */
    bool has_scalar;
    uint64_t scalar;
    int mode;
    const char *routine;     /* The high-level call that this is a step of, or NULL. */
    enum access_route route; /* Of a scalar access. */
    uint64_t dropped_bytes;  /* That a copy was asked for, and its hardware rounds away. */
    union {
        struct flag flag;
        /*
         * A reduction gives the same row of the destination one result for this many lanes, or one
         * value and index for the whole row. With 0, all rows together give one.
         */
        struct {
            uint32_t group_lanes;
            enum npu_reduce_order order;
            bool sums_in_sequence; /* Repeats are added one by one, and not as a tree. */
        };
        struct npu_matrices matrices;
        const struct npu_image_call *image;
        struct npu_product product;
        struct npu_drain_shape drain;
        struct signal *signal;  /* Between cores. A set with none is an arrival at SyncAll. */
        uint8_t *offset_origin; /* The address from which a gather or scatter counts. */
        /* The bytes that a padded load fills with `scalar` around each row. */
        struct {
            uint32_t before, after;
            enum {
                PAD_WITH_SCALAR,
                PAD_WITH_FIRST_ELEMENT,
                PAD_WITH_GARBAGE,
            } filler;
        } padding;
    };
};

/* GetValue, SetValue or Subscript. Kernels do millions, so this is all of the instruction. */
struct element_access {
    enum npu_operation operation;
    struct npu_site site;
    const struct npu_tensor *tensor;
    struct range element;
    enum access_route route;
};

/* How the written operand depends on those that are read. */
enum flow {
    FLOW_NONE,    /* Nothing is computed: scalar access and ordering. */
    FLOW_LANES,   /* Each lane depends on the same lane of the sources. */
    FLOW_REDUCES, /* Each result depends on one group of the source's lanes: see `group_lanes`. */
    FLOW_REARRANGES, /* Each written element depends on some of those read. */
};

struct operation {
    const char *name;
    enum flow flow;
};

extern const struct operation OPERATIONS[NPU_OPERATION_COUNT];

/* A check's look at what an instruction has computed. It may run later, on another thread. */
struct inspection {
    void (*inspect)(const struct core *core, const struct instruction *instruction, uint64_t turn);
    uint64_t turn; /* Tells which of two inspections was asked for first. */
};

typedef void instruction_executor(struct core *core, const struct instruction *instruction,
                                  struct inspection inspection);

static inline const char *instruction_name(const struct instruction *instruction)
{
    if (instruction->route == ROUTE_POINTER)
        return instruction->operation == NPU_OP_SetValue ? "`*p = …`" : "`*p`";
    return instruction->routine ? instruction->routine : OPERATIONS[instruction->operation].name;
}

#endif
