/* The log of administrative acts. */
#ifndef COMMON_PROTOCOL_ACCOUNTS_AUDIT_H
#define COMMON_PROTOCOL_ACCOUNTS_AUDIT_H

#include "common/protocol/query.h"

#define DECLARATIONS "common/protocol/accounts/audit.def"
#include "common/record/declare.h"

#endif
