/* OpenBLAS, which is loaded only when a kernel first multiplies matrices, since it is large. */
#ifndef MODEL_EXECUTE_BLAS_H
#define MODEL_EXECUTE_BLAS_H

/* Sets `result`, m by n, to `left` times the transpose of `right`. Their rows are `stride` apart.
 */
void blas_multiply(float *result, const float *left, const float *right, int m, int n, int k,
                   int stride);

#endif
