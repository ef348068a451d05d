/* The Matmul API, which the model carries out with the cube core's own instructions. */
#ifndef NPUPOOL_MATMUL_H
#define NPUPOOL_MATMUL_H

#include "core.h"
#include "cube_tiling.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum npu_matrix_format {
    NPU_MATRIX_ROWS,
    NPU_MATRIX_STRIPS,
    NPU_MATRIX_PADDED_ROWS, /* Each row fills whole blocks. */
};

enum npu_batch_layout {
    NPU_BATCH_WHOLE_MATRICES,
    NPU_BATCH_BSNGD,
    NPU_BATCH_SBNGD,
};

enum npu_computed_tiles {
    NPU_ALL_TILES,
    NPU_UPPER_TILES,
    NPU_LOWER_TILES,
};

/* A base tile that the kernel copies into L1 itself. A is M by K here, and B is K by N. */
struct npu_tile_request {
    struct npu_site site;
    uint16_t buffer;
    const void *matrix;
    int row, column; /* In tiles. */
    int rows, columns;
    uint64_t user_words[2];
};

struct npu_matrix {
    struct npu_tensor tensor;
    uint64_t local_bytes; /* The size of a tensor in local memory. */
    enum npu_matrix_format format;
    enum npu_batch_layout batch_layout;
    bool is_transposed;
    void (*copy_tile)(const struct npu_tile_request *request); /* May be NULL. */
};

enum {
    NPU_STAGED_CHUNK_LIMIT = 64,
};

/* The chunks of one matrix that L1 holds. Only the model reads this. */
struct npu_staging {
    int64_t chunks[NPU_STAGED_CHUNK_LIMIT];
    uint32_t next_slot;
};

/* How a result leaves the cube core. */
struct npu_matmul_output {
    struct npu_tensor tensor;
    uint64_t local_bytes; /* The size of a tensor in local memory. */
    unsigned atomic;      /* 1 adds, 2 takes the maximum and 3 the minimum. */
    bool is_sequential;
};

/* IterateAll or IterateBatch. */
struct npu_matmul_request {
    struct npu_matmul_output output;
    bool is_asynchronous, is_batch;
    uint32_t left_count, right_count;
};

/* The state of a Matmul object, which the kernel holds. */
struct npu_matmul {
    struct npu_cube_tiling tiling;
    struct npu_matrix left, right, result;
    struct npu_tensor bias, quantizations; /* With no address where there is none. */
    uint64_t quantization;
    bool scales, splits_channels, reuses_bias, uses_hf32, hf32_ties_away, relu;
    bool is_shared;     /* A block's two vector cores ask for one product together. */
    bool outputs_parts; /* A tile is the sum over one baseK only. */
    enum npu_computed_tiles computed_tiles;
    uint64_t user_words[2];
    bool loads_in_steps; /* L1 is filled stepKa tiles at a time, and not one. */
    /* The shape of the whole matrices, and of this core's share. */
    int32_t whole_m, whole_n, whole_ka, whole_kb, whole_kc;
    struct npu_axes single;

    /* The model's own. */
    int32_t tile;           /* The number of tiles begun. */
    int32_t promised_tiles; /* By asynchronous calls of Iterate. */
    bool is_running_ahead, has_result_workspace;
    bool is_tile_waiting; /* For GetTensorC. */
    bool holds_partial_sum;
    uint32_t products, results;
    struct npu_staging staged[2];
    struct npu_tile_request request; /* Here, where the kernel can read it. */
};

/* Tells whether this core's part of the kernel ends at REGIST_MATMUL_OBJ. */
bool npu_matmul_is_bystander(bool cube_only);
void npu_matmul_register(struct npu_site site, uint64_t workspace, uint32_t objects);
/* Waits for the asynchronous products that this core has asked for. */
void npu_matmul_wait(struct npu_site site);
/* The inputs or the shape have changed: the next tile is the first, and nothing is staged. */
void npu_matmul_restart(struct npu_site site, struct npu_matmul *matmul);
/* Computes the next tile, into `sum` if that is not NULL. Returns false after the last. */
bool npu_matmul_iterate(struct npu_site site, struct npu_matmul *matmul, bool accumulates,
                        const struct npu_tensor *sum);
/* Asks for every tile, and returns true once for each. Each call below then takes the next. */
bool npu_matmul_run_ahead(struct npu_site site, struct npu_matmul *matmul,
                          const struct npu_tensor *workspace);
void npu_matmul_take_tile(struct npu_site site, struct npu_matmul *matmul,
                          const struct npu_matmul_output *output);
/* Takes the next tile into `workspace`, after those before it. Returns its place, in elements. */
uint64_t npu_matmul_park_tile(struct npu_site site, struct npu_matmul *matmul,
                              const struct npu_matmul_output *workspace);
void npu_matmul_ask(struct npu_site site, struct npu_matmul *matmul,
                    const struct npu_matmul_request *request);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
