/* Named sets of users, and the rosters that fill them. */
#ifndef COMMON_PROTOCOL_EXAMS_GROUP_H
#define COMMON_PROTOCOL_EXAMS_GROUP_H

#include "common/protocol/accounts/user.h"

#define DECLARATIONS "common/protocol/exams/group.def"
#include "common/record/declare.h"

#endif
