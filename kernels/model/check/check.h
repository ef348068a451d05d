/*
 * Finds a kernel's faults from its instructions. docs/reference/checks.md gives the rules.
 *
 * A false error is worse than a missed one. Kernels also use signals of their own, and in `cpu`
 * mode raw pointers, which no instruction shows. Whatever those could explain is a warning at most.
 */
#ifndef MODEL_CHECK_CHECK_H
#define MODEL_CHECK_CHECK_H

#include "kernels/model/machine/core.h"

void check_begin_launch(const struct npu_launch *launch);
/* The outputs of a launch that was stopped are not judged. */
void check_end_launch(bool completed);
void check_begin_block(struct core *core);
void check_end_block(struct core *core);

/* Whether the access is like one that was checked in full, and so needs no `check_issue`. */
bool check_admits(struct core *core, const struct element_access *access);
/* The same for local memory, if that can be told without a call. If not, ask the above. */
bool check_admits_at_once(const struct core *core, const struct element_access *access);
/* Whether a local element holds a value that the kernel can count on. */
bool check_trusts(const struct core *core, struct npu_tensor element);
/* Comes before the instruction's execution. A fault that would stop a card does not return. */
struct inspection check_issue(struct core *core, const struct instruction *instruction);

#endif
