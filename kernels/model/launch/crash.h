/* Turns a signal in a kernel into a report that names the user's line, and stops the launch. */
#ifndef MODEL_LAUNCH_CRASH_H
#define MODEL_LAUNCH_CRASH_H

void crash_catch_signals(void);
/* Gives the signals back to the host program. */
void crash_release_signals(void);
/* Ends the launch as that signal would, at the user's line that led here. */
__attribute__((noreturn)) void crash_stop_kernel(int number);

#endif
