import xml.etree.ElementTree as ET

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtypespec.emit.docs import markup
from emit.docs.docs_support import tree, words

TEXTS = st.text("ab1 \n\t|`\\{}<>&;*_~[]()!#+-=.:$\"'é", min_size=1).filter(str.strip)


@pytest.mark.slow
@given(TEXTS)
def test_any_text_stays_text_in_every_place(raw):
    prose = markup.text(raw)
    page = tree(markup.blocks(prose, markup.bullets([prose]), markup.table([prose], [[markup.code(raw)]])))
    tags = ["page", "p", "ul", "li", "table", "thead", "tr", "th", "tbody", "tr", "td", "code"]
    assert [element.tag for element in page.iter()] == tags
    assert {words(page.find(f".//{tag}")) for tag in ("p", "li", "th", "code")} == {" ".join(raw.split())}


@given(TEXTS)
def test_any_text_stays_text_in_a_picture(raw):
    element = ET.fromstring(f'<text id="{markup.xml(raw)}">{markup.xml(raw)}</text>')
    assert element.text == element.get("id") == " ".join(raw.split())


def test_characters_that_xml_forbids_are_replaced():
    assert markup.xml("a\0\x1b\ud800") == "a" + "\ufffd" * 3
