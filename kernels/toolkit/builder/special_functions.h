/* Tells whether a project's host code needs include/npupool/special_functions.h. */
#ifndef TOOLKIT_BUILDER_SPECIAL_FUNCTIONS_H
#define TOOLKIT_BUILDER_SPECIAL_FUNCTIONS_H

#include <stdbool.h>

/* Searches the sources and headers of the whole project. A needless yes costs only time. */
bool special_functions_may_be_named(void);

#endif
