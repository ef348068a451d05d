/* What the operator repositories' own builds would download, as an administrator has staged it. */
#ifndef WORKER_DOCTOR_DOWNLOADS_H
#define WORKER_DOCTOR_DOWNLOADS_H

/* Prints a line of `doctor` for each repository. The folder may be NULL. */
void downloads_check(const char *folder);

#endif
