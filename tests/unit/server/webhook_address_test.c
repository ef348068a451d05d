/* Only texts are judged here. Nothing is resolved or contacted. */
#include "server/webhooks/webhook_address.h"

#include "tests/unit/unit.h"

static void takes_web_addresses(void **state G_GNUC_UNUSED)
{
    const char *const urls[] = {"https://lms.example/hook?a=1", "http://10.1.2.3:8000/",
                                "http://[::1]/"};
    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++)
        assert_true(webhook_url_is_allowed(urls[i]));
}

static void refuses_other_schemes_and_special_addresses(void **state G_GNUC_UNUSED)
{
    const char *const urls[] = {
        "file:///etc/hosts", "ftp://lms.example/",           "http:///hook",
        "http://a b/",       "http://lms.example/\r\nX: y",  "http://169.254.1.1/",
        "http://[fe80::1]/", "http://[::ffff:169.254.1.1]/", "http://0.0.0.0/",
        "http://224.0.0.1/"};
    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++)
        assert_false(webhook_url_is_allowed(urls[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_web_addresses),
        cmocka_unit_test(refuses_other_schemes_and_special_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
