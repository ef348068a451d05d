/* Users, as the API shows them and as staff make and change them. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_USER_H
#define COMMON_PROTOCOL_ACCOUNTS_USER_H

#define DECLARATIONS "common/protocol/accounts/user.def"
#include "common/record/declare.h"

#endif
