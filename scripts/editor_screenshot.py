"""The README's picture of the editor, on its own example and the starter base.

python -m scripts.editor_screenshot docs/editor.png
"""

import argparse
import tempfile
from pathlib import Path

from tests.editor.driving import Editor, chromium
from tests.server.serving import serving


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    out = parser.parse_args().out
    with (
        tempfile.TemporaryDirectory() as index,
        serving("--kb", "starter", "--index", index) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1320, "height": 856}, device_scale_factor=1.25)
        editor = Editor(page, server).open()
        editor["#example"].click()
        for kind, label in [("tags", "طاقة متجددة"), ("phrases", "تغير المناخ"), ("phrases", "الطاقة الشمسية")]:
            editor.chip(kind, label).locator(".accept").click()
        editor.chip("tags", "طاقة متجددة").locator(".label").click()
        editor.expect_status("saved")
        page.mouse.move(0, 0)
        page.screenshot(path=out)


if __name__ == "__main__":
    main()
