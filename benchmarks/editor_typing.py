"""What a keystroke costs the editor's page, in CPU time of Chromium's main thread: scripts, layout and paint.

    python -m benchmarks.editor_typing

The texts are synthetic: the editor's example, repeated. Keys are typed in the middle, with the marks showing.
"""

import statistics
import tempfile

from tests.editor.driving import Editor, chromium
from tests.server.serving import serving

WORDS = [2_000, 20_000]
TYPED = "وقال الوزير إن المشروع يبدأ في العام المقبل "
CARET_TO_MIDDLE = """() => {
    const [text, scroller] = ["text", "scroller"].map((id) => document.getElementById(id));
    scroller.scrollTop = scroller.scrollHeight / 2;
    const { x, y, width, height } = scroller.getBoundingClientRect();
    const caret = document.caretPositionFromPoint(x + width / 2, y + height / 2);
    text.focus({ preventScroll: true });
    getSelection().collapse(caret.offsetNode, caret.offset);
}"""
PAINTED = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def keystrokes(editor):
    """Milliseconds for each."""
    session = editor.page.context.new_cdp_session(editor.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        editor.page.evaluate(PAINTED)
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = spent()
    for letter in TYPED:
        editor.keyboard.insert_text(letter)
        now = spent()
        yield now - before
        before = now


def main():
    with (
        tempfile.TemporaryDirectory() as index,
        serving("--kb", "starter", "--index", index) as server,
        chromium() as browser,
    ):
        editor = Editor(browser.new_page(), server).open()
        example = editor.page.evaluate("async () => (await import('./editor/example.js')).EXAMPLE.text")
        for words in WORDS:
            text = "\n\n".join([example] * round(words / len(example.split())))
            server.client.post("api/documents", json={"id": str(words), "text": text}).raise_for_status()
            editor.page.goto("about:blank")
            editor.open(str(words)).expect_analysed()
            editor.page.evaluate(CARET_TO_MIDDLE)
            marks = len(editor.marked())
            costs = list(keystrokes(editor))
            median, most = statistics.median(costs), max(costs)
            print(f"{words:,} words, {marks} marks painted: median {median:.1f} ms a key, at most {most:.1f}")


if __name__ == "__main__":
    main()
