from support.reference_pages import pages


def test_the_reference_is_what_the_programs_and_tables_say():
    for page, content in pages().items():
        assert page.read_text() == content, "run `make docs`"
