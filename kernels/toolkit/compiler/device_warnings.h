/*
 * The headers mark what a card's compiler refuses as deprecated. Host code in the same file may do
 * those things, so npupool/device_source.h turns that warning off.
 */
#ifndef TOOLKIT_COMPILER_DEVICE_WARNINGS_H
#define TOOLKIT_COMPILER_DEVICE_WARNINGS_H

/* Returns the preprocessed text with the warning turned on again around each device function. */
char *device_warnings_restore(const char *text);

#endif
