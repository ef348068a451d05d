/* Signing in by password, link or invite, and the invites themselves. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_SIGN_IN_H
#define COMMON_PROTOCOL_ACCOUNTS_SIGN_IN_H

#include "common/protocol/accounts/user.h"

#define DECLARATIONS "common/protocol/accounts/sign_in.def"
#include "common/record/declare.h"

#endif
