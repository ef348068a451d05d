/* Users, as the API shows them and as staff make and change them. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_USER_H
#define COMMON_PROTOCOL_ACCOUNTS_USER_H

#include "common/protocol/query.h"

enum {
    LINK_HOURS = 7 * 24,
};

/* The bounds of the hours of whatever expires: from under a second to ten years. */
#define LIFETIME .least = 0.0001, .most = 10 * 365 * 24

#define DECLARATIONS "common/protocol/accounts/user.def"
#include "common/record/declare.h"

#endif
