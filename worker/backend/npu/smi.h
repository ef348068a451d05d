/* Reads which chips a host has, and how they are, from `npu-smi info`. */
#ifndef WORKER_BACKEND_NPU_SMI_H
#define WORKER_BACKEND_NPU_SMI_H

#include <glib.h>

#include "common/message.h"
#include "common/protocol/soc.h"

struct smi_chip {
    int card;
    int index_on_card;
    int number;      /* N of /dev/davinciN, unless it is logical. */
    bool is_logical; /* The number counts the nodes that this host or container has, from 0. */
    char name[32];
    char health[32];
};

/* Returns an array of `struct smi_chip`. It knows the layouts of the 910B, 910, 310P and 310B. */
GArray *smi_parse(const char *listing);
/* Runs npu-smi, outside any sandbox. No number in the result is logical. */
GArray *smi_list(const char *sysroot, struct message *error);
/* Returns NULL for a chip that npupool does not know. */
const struct soc *smi_identify(const char *sysroot, const struct smi_chip *chip);
bool smi_is_healthy(const struct smi_chip *chip);

#endif
