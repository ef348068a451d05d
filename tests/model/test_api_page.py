from support.api_page import PAGE, page


def test_the_api_page_is_what_the_tables_say():
    assert PAGE.read_text() == page(), "run `make docs`"
    assert "`Exp`, `Ln`, `Sqrt`, `Rsqrt`" in page()
