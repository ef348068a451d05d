/* The header that ascendc_library gives each kernel. */
#ifndef TOOLKIT_FRONTEND_LAUNCHER_HEADER_H
#define TOOLKIT_FRONTEND_LAUNCHER_HEADER_H

#include "kernels/toolkit/frontend/unit.h"

/* Returns false after an error, which has been printed. */
bool launcher_header_write(const Kernel &kernel, const std::string &folder);

#endif
