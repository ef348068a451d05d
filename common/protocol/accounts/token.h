/* The secrets that stand for a user, as their owner sees them. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_TOKEN_H
#define COMMON_PROTOCOL_ACCOUNTS_TOKEN_H

#include "common/protocol/accounts/user.h"

#define DECLARATIONS "common/protocol/accounts/token.def"
#include "common/record/declare.h"

#endif
