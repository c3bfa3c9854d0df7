import shutil

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = 1200


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if any page logs an error, or asks for anything but itself."""
    complaints, context = [], browser.new_context()

    def open_page(path, width=DESKTOP):
        page, address = context.new_page(), path.resolve().as_uri()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url == address or complaints.append(request.url))
        page.goto(address)
        if page.query_selector(".player"):
            page.wait_for_selector(".player[data-ready]")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        return page

    yield open_page
    context.close()
    assert complaints == []
