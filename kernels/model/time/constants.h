/*
 * Every number in the timing model that is not a chip's own or an operation's.
 * docs/reference/timing.md gives the source of each, and the error that they leave.
 */
#ifndef MODEL_TIME_CONSTANTS_H
#define MODEL_TIME_CONSTANTS_H

/* Fitted to measurements of an Atlas A2. */
enum {
    ISSUE_CYCLES = 2,           /* For the scalar unit to hand an instruction to a pipe. */
    SCALAR_ACCESS_CYCLES = 11,  /* For one element, with the arithmetic around it. */
    VECTOR_LATENCY_CYCLES = 24, /* From a simple operation's last repeat to its result. */
    LOAD_LATENCY_CYCLES = 444,
    STORE_LATENCY_CYCLES = 167,
    COPY_MINIMUM_CYCLES = 21, /* Between the starts of two copies on one pipe. */
};
/* A cube core asks the L2 for each line of each row that it loads, at this cost beside the bytes'.
 */
enum {
    CACHED_REQUEST_CYCLES = 2,
    UNCACHED_REQUEST_CYCLES = 7,
    CACHED_LOAD_LATENCY_CYCLES = 130, /* Of a cube core, for data that the L2 holds. */
};
/* How much longer memory takes over a line that several cores want at once, past the L2. */
#define CONTENDED_LINE_FACTOR 2.56

/* Published. */
#define LAUNCH_US 0.7
#define BLOCK_SETUP_US 1.0
#define L2_SPEEDUP 3.66 /* Its bandwidth over that of memory. */
enum {
    PRODUCT_LATENCY_CYCLES = 62,
    L0B_BYTES_PER_CYCLE = 128,
    PIPE_QUEUE_DEPTH = 32,
    L2_LINE_BYTES = 512,
    SCALAR_CACHE_BYTES = 32 << 10,
    SCALAR_LINE_BYTES = 64,
};

/* Assumed. */
enum {
    SCALAR_OPERATION_CYCLES = 1,
    /* The fitted cost of an access or of an instruction's issue already pays for this many. */
    OPERATIONS_AROUND_ACCESS = 8,
    SECTOR_BYTES = 128, /* The least that a row of a copy takes of the bus. */
    /* A core's own bandwidth, as a multiple of its chip's `memory_bytes_per_cycle`. */
    VECTOR_PORT_FACTOR = 2,
    CUBE_PORT_FACTOR = 4,
    CONTENTION_WINDOW_CYCLES = 2048,
    /* Cores meet by a store that the others then load. */
    BARRIER_CYCLES = STORE_LATENCY_CYCLES + LOAD_LATENCY_CYCLES,
};

#endif
