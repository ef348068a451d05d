/* Where the CPU model leaves its estimates, for msprof to turn into the vendor's files. */
#ifndef NPUPOOL_PROFILE_H
#define NPUPOOL_PROFILE_H

/* Names a folder. */
#define NPU_PROFILE_VARIABLE "NPUPOOL_PROFILE"
/*
 * A file there, with a line of JSON for each launch that ran to its end: kernel, operator, pid,
 * blocks, clock_mhz, duration_us, memory_bound_us, moved_bytes, lines, cores, and perhaps trace,
 * the name of another file there. A core has cube, vector, sub_block, us, and each pipe's busy
 * time.
 */
#define NPU_PROFILE_LAUNCHES "launches.jsonl"

#endif
