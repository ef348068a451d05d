#include "kernels/model/execute/blas.h"

#include <cblas.h>
#include <dlfcn.h>
#include <glib.h>
#include <pthread.h>

#include "kernels/interface/npupool/device.h"

static __typeof__(cblas_sgemm) *sgemm;
/* The serial OpenBLAS shares its buffers between callers without a lock. */
static pthread_mutex_t sgemm_lock = PTHREAD_MUTEX_INITIALIZER;

void blas_load(void)
{
    if (sgemm)
        return;
    g_setenv("OPENBLAS_NUM_THREADS", "1", true);
#if defined(__x86_64__)
    /* OpenBLAS misjudges processors newer than itself, and its kernels add in different orders. */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        g_setenv("OPENBLAS_CORETYPE", "Haswell", false);
#endif
    void *library = dlopen("libopenblas.so.0", RTLD_LAZY);
    if (!library)
        npu_report_unsupported("Mmad on a machine without OpenBLAS");
    sgemm = dlsym(library, "cblas_sgemm");
}

void blas_multiply(float *result, const float *left, const float *right, int m, int n, int k,
                   int stride)
{
    pthread_mutex_lock(&sgemm_lock);
    sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, m, n, k, 1, left, stride, right, stride, 0,
          result, n);
    pthread_mutex_unlock(&sgemm_lock);
}
