"""PDFs of slides, and handouts."""

import re

from nnlib.course import lessons
from nnlib.course.cli import main
from nnlib.course.exports.handout import handout
from tests.support import pages


def test_a_pdf_has_a_page_a_slide(browser, tmp_path):
    assert main(["export", "pdf", "1", "--out", str(tmp_path)]) == 0
    (pdf,) = tmp_path.glob("*.pdf")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf.read_bytes())) == pages.slide_count(
        lessons.find_lesson("1")
    )


def test_a_handout_is_the_book_on_a4(page, tmp_path):
    assert main(["export", "handout", "7", "--out", str(tmp_path)]) == 0
    pdf = (tmp_path / "07_backpropagation-handout.pdf").read_bytes()
    assert len(re.findall(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", pdf)) > 8
    page.set_content(handout(lessons.read(lessons.find_lesson("7"))))
    page.evaluate("MathJax.startup.promise")
    text = page.locator("body").inner_text()
    assert "$" not in text and "Not tried" not in text and pages.broken_images(page) == 0
    assert (
        text.index("Further reading")
        < text.index("Solutions")
        < text.index("gradients.insert(0, (")
    )
