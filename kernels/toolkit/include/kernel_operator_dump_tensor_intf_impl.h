/* Projects include this for calls that the main header has. */
#include "kernel_operator.h"
