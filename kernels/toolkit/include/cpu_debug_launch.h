/* An .asc source includes this in `cpu` mode. Its launches need nothing more than in any other. */
#ifndef CPU_DEBUG_LAUNCH_H
#define CPU_DEBUG_LAUNCH_H

#include "tikicpulib.h"

#endif
