/* Another way to the host's tiling classes. */
#include "tiling/tiling_api.h"
