/*
 * Makes a device's code show the model all that it does, and keeps it to its own memories.
 *
 * - An access is left alone only if it is at a constant place within a variable, or within an
 * object whose reference was checked at the call. Any other asks npu_reach for its address.
 * - A variable whose address gets out lies in the core's own stack memory, which the model holds
 *   apart from the machine's stack. So no pointer of a kernel's leads to a return address.
 * - A call through a pointer becomes a choice among direct calls.
 * - The user's arithmetic is counted, for the estimate. What C++ leaves open of it is settled, so
 *   that every processor gives the same result.
 */
#ifndef TOOLKIT_FRONTEND_CONFINE_H
#define TOOLKIT_FRONTEND_CONFINE_H

#include "kernels/toolkit/frontend/unit.h"

/* The linker gathers a program's variables and constants under this name. */
#define CONFINE_DATA_SECTION "npu_data"

/* Takes a unit that has passed its survey, and sets its `callbacks`. */
void confine_unit(Unit &unit, const Request &request);

#endif
