/* Where a webhook may point. */
#ifndef SERVER_WEBHOOKS_WEBHOOK_ADDRESS_H
#define SERVER_WEBHOOKS_WEBHOOK_ADDRESS_H

#include <gio/gio.h>
#include <stdbool.h>

/*
 * Refuses link-local addresses, where clouds keep a machine's credentials, and those that name no
 * one host. A campus's own systems have private addresses, so these are allowed.
 */
bool webhook_address_is_allowed(GInetAddress *address);
/* Tells whether this is an http or https URL whose host is a name or such an address. */
bool webhook_url_is_allowed(const char *url);

#endif
