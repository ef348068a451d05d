/* Loops that the compiler vectorises once for each instruction set. The loader picks the widest. */
#ifndef MODEL_MACHINE_SIMD_H
#define MODEL_MACHINE_SIMD_H

/* ThreadSanitizer has not started when the loader picks. */
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define SIMD_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define SIMD_LOOP /* Every aarch64 processor has NEON. */
#endif

#endif
