/* The scalar kernel's loop as plain C. Prints the milliseconds that its second run takes. */
#include <stdio.h>
#include <time.h>

enum {
    ELEMENTS = 4 << 20,
};

static float from[ELEMENTS], to[ELEMENTS];

int main(void)
{
    clock_t start = 0;
    for (int run = 0; run < 2; run++) {
        start = clock();
        for (unsigned i = 0; i < ELEMENTS; i++)
            to[i] = from[i] * 2;
    }
    printf("%f\n", (double)(clock() - start) * 1000 / CLOCKS_PER_SEC);
    return (int)to[0];
}
