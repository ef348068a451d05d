/* The Matmul API. */
#include "matmul/matmul.h"
