/* Passes each instruction to the checks, the executors and the timing. */
#ifndef MODEL_LAUNCH_ISSUE_H
#define MODEL_LAUNCH_ISSUE_H

#include "kernels/model/machine/core.h"

/* Passes the instruction through the model. A fault that would stop a card does not return. */
void instruction_issue(struct core *core, const struct instruction *instruction);
/* The same for a part of another instruction, which takes no time of its own. */
void instruction_perform(struct core *core, const struct instruction *instruction);
/* Tells the checks that a call leaves values of its own in this work space. It takes no time. */
void instruction_overwrite(struct core *core, struct npu_site site, const char *call,
                           const struct npu_tensor *space, uint64_t bytes);
/* Checks an access that a call makes on a card, and that the model can do without. */
void instruction_check(struct core *core, const struct instruction *instruction);
/* Issues a scalar access, after which the kernel itself reads or writes the element. */
void instruction_issue_access(struct core *core, const struct element_access *access);
/* A shortcut for local memory in a loop. If it returns false, the access must still be issued. */
bool instruction_repeats_access(const struct core *core, const struct element_access *access);

/* Fills with garbage the local memory that the core's last block has used. */
void instruction_wipe_memories(struct core *core);

#endif
