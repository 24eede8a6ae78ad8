"""A full disk, a read-only folder, Ctrl-C and a strange locale end cleanly, and lose nothing."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.samples import news, write_jsonl
from tests.wiki import dump

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and permissions")

FAHRAS = [sys.executable, "-m", "fahras"]
# Root obeys permissions only without these powers.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch, starter):
    monkeypatch.chdir(tmp_path)
    write_jsonl(tmp_path / "news.jsonl", news())
    (tmp_path / "wiki.xml").write_bytes(dump())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def failure(command, **options):
    """The message of a command that must fail with one."""
    done = subprocess.run(command, **{"stdout": subprocess.DEVNULL, **options}, stderr=subprocess.PIPE)
    errors = done.stderr.decode()
    assert (done.returncode, "Traceback" in errors, "Exception ignored" in errors) == (1, False, False), errors
    assert errors.splitlines()[-1].startswith("Error: ")
    return errors.splitlines()[-1]


def allow_only_small_files():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


@pytest.mark.parametrize(
    "command",
    [
        "words --input news.jsonl --force --output out.csv",
        "words --input news.jsonl --force --output out.xlsx",
        "kb build wiki.xml --out out",
        "train tags news.jsonl --out out",
        "train keyphrases news.jsonl --out out",
    ],
)
def test_a_write_that_finds_no_room_leaves_what_was_there(run, tmp_path, command):
    assert run(*command.split()).returncode == 0
    before = contents(tmp_path)
    failure([*FAHRAS, *command.split()], preexec_fn=allow_only_small_files)
    assert {path: data for path, data in contents(tmp_path).items() if ".out.building" not in path.parts} == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
@pytest.mark.parametrize("command", ["--help", "words --input news.jsonl --format csv"])
def test_a_full_disk_under_standard_output(command):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        assert "Free some space" in failure([*FAHRAS, *command.split()], stdout=full)


def test_a_read_only_cache_serves_if_it_is_filled_and_is_named_if_not(home, tmp_path):
    prefix = UNPRIVILEGED if os.geteuid() == 0 else []
    if prefix and (not shutil.which(prefix[0]) or subprocess.run([*prefix, "true"]).returncode):
        pytest.skip("root cannot be made to obey permissions here")
    command = [*prefix, *FAHRAS, "tag", "زار القاهرة"]
    shutil.copytree(home / "cache", tmp_path / "filled" / "cache")
    (tmp_path / "empty").mkdir()
    for path in tmp_path.rglob("*"):
        path.chmod(0o555)
    try:
        done = subprocess.run(command, env=os.environ | {"FAHRAS_HOME": "filled"}, capture_output=True)
        assert (done.returncode, "القاهرة" in done.stdout.decode()) == (0, True)
        assert "FAHRAS_HOME" in failure(command, env=os.environ | {"FAHRAS_HOME": "empty"})
        assert "may not write" in failure([*prefix, *FAHRAS, "kb", "build", "wiki.xml", "--out", "empty/base"])
    finally:
        for path in tmp_path.rglob("*"):
            path.chmod(0o755)


@pytest.mark.parametrize("command", ["tag مصر --kb", "kb build wiki.xml --out", "train tags news.jsonl --out"])
def test_a_loop_of_links(tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    assert "loop" in failure([*FAHRAS, *command.split(), "loop"])


@pytest.mark.parametrize(
    ("workers", "signals", "status"),
    [(1, [signal.SIGINT], 1), (2, [signal.SIGINT], 1), (2, [signal.SIGINT] * 2, None), (2, [signal.SIGTERM], 143)],
)
def test_an_interrupted_run_keeps_the_old_output_and_leaves_no_draft_or_worker(tmp_path, workers, signals, status):
    (tmp_path / "out.jsonl").write_bytes(b"kept")
    before = contents(tmp_path)
    with subprocess.Popen(
        [*FAHRAS, "words", "--lines", "--output", "out.jsonl", "--force", "--workers", str(workers)],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than the reader's buffers hold, so that when it has all been taken, the work is under way.
        process.stdin.write((" " * 1000 + "كتب الطالب\n").encode() * 1400)
        process.stdin.flush()
        for number in signals:
            with contextlib.suppress(ProcessLookupError):
                (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
            time.sleep(0.05)
        errors = process.communicate(timeout=120)[1]  # which ends when no worker holds the pipe either
    assert process.returncode == status if status else process.returncode != 0
    assert (tmp_path / "out.jsonl").read_bytes() == b"kept"
    if status:
        assert (errors.strip() in (b"Aborted!", b""), contents(tmp_path)) == (True, before), errors


def test_arabic_arguments_and_paths_in_an_ascii_locale(run, tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("kb", "build", "wiki.xml", "--out", "قاعدة", "--workers", 2, **ascii_only).returncode == 0
    assert "أم كلثوم" in run("tag", "--kb", "قاعدة", "غنت كوكب الشرق", **ascii_only).stdout


def test_a_terminal_gets_its_own_encoding_and_a_pipe_gets_utf_8(run):
    assert "كتاب" in run("words", "والكتاب", PYTHONIOENCODING="cp1256").stdout
    screen, terminal = os.openpty()
    legacy = os.environ | {"PYTHONIOENCODING": "cp1256"}
    subprocess.run([*FAHRAS, "words", "--lemmas", "والكتاب"], stdout=terminal, env=legacy, check=True)
    assert "كتاب" in os.read(screen, 1000).decode("cp1256")
    os.close(screen)
    os.close(terminal)
