/* What a hand-written aclnn API is made of. Each header that such code names stands for this one.
 */
#ifndef OPDEV_OPDEV_H
#define OPDEV_OPDEV_H

#include "acl/acl.h"
#include "aclnn_util.h"
#include "opdev/built_in.h"
#include "opdev/checks.h"
#include "opdev/launcher.h"

#endif
