/* Where a webhook is asked to point. Nothing is looked up or dialled. */
#include "server/webhooks/webhook_address.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length G_GNUC_UNUSED)
{
    webhook_url_is_allowed(text);
}
