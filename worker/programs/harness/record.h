/* What a tiling function set, as the tiler saves it and the replay stub reads it. */
#ifndef WORKER_PROGRAMS_HARNESS_RECORD_H
#define WORKER_PROGRAMS_HARNESS_RECORD_H

#include <stddef.h>
#include <stdint.h>

/* The runner tells the stub which operator to stand in for, and where the record is. */
#define RECORD_OPERATOR_VARIABLE "NPUPOOL_REPLAY_OPERATOR"
#define RECORD_PATH_VARIABLE "NPUPOOL_REPLAY_RECORD"

enum {
    RECORD_MAX_WORKSPACES = 16,
    RECORD_MAX_DATA_BYTES = 64 * 1024,
};

/* The tiling bytes follow it, to the end of the file. */
struct tiling_record {
    uint32_t blocks;
    uint32_t schedule_mode;
    uint64_t key;
    uint64_t workspace_count;
    size_t workspace_bytes[RECORD_MAX_WORKSPACES];
};

#endif
