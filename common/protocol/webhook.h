/* Webhooks, and the log of what was sent to them. */
#ifndef COMMON_PROTOCOL_WEBHOOK_H
#define COMMON_PROTOCOL_WEBHOOK_H

#define DECLARATIONS "common/protocol/webhook.def"
#include "common/record/declare.h"

#endif
