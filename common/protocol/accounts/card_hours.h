/* A user's card time, and the grants that add to it. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_CARD_HOURS_H
#define COMMON_PROTOCOL_ACCOUNTS_CARD_HOURS_H

#include "common/protocol/accounts/user.h"

#define DECLARATIONS "common/protocol/accounts/card_hours.def"
#include "common/record/declare.h"

#endif
