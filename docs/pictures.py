"""Takes the manual's pictures in Chromium: python docs/pictures.py [FOLDER OF `aalbot experiments`]"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import aalbot

DOCS = Path(__file__).parent


def replay(page: Page) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.html")
        aalbot.battle("aalbot", "SpinBot", "Crazy", "Walls", rounds=1, seed=3, replay=path)
        page.goto(path.as_uri())
        page.wait_for_selector(".player[data-ready]")
        for key in ["Shift+ArrowRight"] * 13 + ["m", "g", "a"]:
            page.keyboard.press(key)
        page.add_style_tag(content=".player { padding: 1rem } canvas { outline: none !important }")
        page.locator(".player").screenshot(path=DOCS / "replay.png")


def experiments(page: Page, folder: Path) -> None:
    page.goto((folder / "index.html").resolve().as_uri())
    for chapter in 11, 12, 13:
        page.locator(f"#chapter-{chapter} .plots").screenshot(path=DOCS / f"chapter-{chapter}.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        replay(page)
        if sys.argv[1:]:
            experiments(page, Path(sys.argv[1]))
