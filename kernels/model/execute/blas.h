/* OpenBLAS, which is loaded only when a kernel first multiplies matrices, since it is large. */
#ifndef MODEL_EXECUTE_BLAS_H
#define MODEL_EXECUTE_BLAS_H

/* A kernel calls this before `blas_multiply`, which may then run on any thread. */
void blas_load(void);
/* Sets `result`, m by n, to `left` times `right` transposed. Their rows are `stride` apart. */
void blas_multiply(float *result, const float *left, const float *right, int m, int n, int k,
                   int stride);

#endif
