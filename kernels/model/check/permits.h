/*
 * A shortcut for scalar loops, whose accesses cost less than checking one does. An access that has
 * been checked in full earns a permit for the neighbouring bytes where the same would find nothing.
 * Permits last until the core issues anything but a scalar access, or another core runs.
 */
#ifndef MODEL_CHECK_PERMITS_H
#define MODEL_CHECK_PERMITS_H

#include "kernels/model/check/step.h"

/* Returns whether the access needs no further check. */
bool permits_admit(struct core *core, const struct element_access *access);
/* The same, but it refuses a write that does not follow the last, which it would have to record. */
bool permits_admit_at_once(const struct core *core, const struct element_access *access);
/* Before an instruction is checked in full: records the writes that were let through. */
void permits_follow(const struct core *core, const struct instruction *instruction);
/* For a step that has been checked in full. */
void permits_grant(const struct step *step);
/* Ends all permits. Unless `record`, their writes are dropped, as those of a stopped launch are. */
void permits_revoke(bool record);

#endif
