#include "worker/graded/guesses.h"

#include <stdlib.h>
#include <string.h>

static bool passes(struct comparison_request request, const void *actual)
{
    struct comparison comparison;
    struct message cause;
    request.actual = actual;
    return comparison_run(&request, &comparison, &cause) == 0;
}

static int compare_elements(const void *left, const void *right, void *type)
{
    enum dtype dtype = ((const struct dtype_traits *)type)->dtype;
    double first = dtype_load(dtype, left), second = dtype_load(dtype, right);
    return (first > second) - (first < second);
}

/* The median of a right answer is the constant that is most often near it. */
static bool constant_passes(struct comparison_request request)
{
    size_t size = request.type->size;
    g_autofree char *values = g_memdup2(request.actual, request.elements * size);
    qsort_r(values, request.elements, size, compare_elements, (void *)request.type);
    for (size_t i = 0; i < request.elements; i++)
        memmove(values + i * size, values + request.elements / 2 * size, size);
    return passes(request, values);
}

void guesses_try(struct guess_outcomes_list *cases, const char *case_name,
                 struct comparison_request request, const GPtrArray *copies)
{
    if (cases->count == 0 || !g_str_equal(cases->items[cases->count - 1]->case_name, case_name))
        LIST_ADD(*cases,
                 guess_outcomes_copy(&(struct guess_outcomes){case_name, true, true, true}));
    struct guess_outcomes *outcomes = cases->items[cases->count - 1];
    g_autofree char *zeros = g_malloc0_n(request.elements, request.type->size);
    outcomes->zeros &= passes(request, zeros);
    /* A single element is its own median, which no kernel can know beforehand. */
    outcomes->constant &= request.elements > 1 && constant_passes(request);
    bool copy_passes = false;
    for (guint i = 0; i < copies->len; i++)
        copy_passes = copy_passes || passes(request, g_mapped_file_get_contents(copies->pdata[i]));
    outcomes->copy &= copy_passes;
}
