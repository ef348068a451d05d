/* Carries a kernel's compile options from the learner's CMake file to the scaffold's. */
#ifndef WORKER_PROGRAMS_INSPECT_COMPILE_OPTIONS_H
#define WORKER_PROGRAMS_INSPECT_COMPILE_OPTIONS_H

#include <glib.h>

/*
 * Takes the text of op_kernel/CMakeLists.txt and returns one add_ops_compile_options command for
 * each unconditional one in it. The project's own paths move to `project_folder`. Options that
 * cannot be carried over are added to `dropped`, except for those of a Debug build.
 */
char *compile_options_carry(const char *cmake, const char *project_folder, GString *dropped);

#endif
