/* The start and end of aclnn, for which the model has nothing to prepare. */
#ifndef ACLNN_ACLNN_BASE_H
#define ACLNN_ACLNN_BASE_H

#include "acl_meta.h"

static inline aclnnStatus aclnnInit(const char *configPath __attribute__((unused)))
{
    return 0;
}

static inline aclnnStatus aclnnFinalize(void)
{
    return 0;
}

#endif
