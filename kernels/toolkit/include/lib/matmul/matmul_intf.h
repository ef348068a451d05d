/* The Matmul API. */
#include "matmul.h"
