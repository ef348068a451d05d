/* Another way to the settings of a Matmul. */
#include "config.h"
