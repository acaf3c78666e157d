"""The word files: their errors, the table made from them, and a newcomer's additions."""

import shutil
import subprocess

import pytest

from support import ROOT, needs
from velahome.errors import InputError
from velahome.firmware import compiler, lexicon
from velahome.session import Session
from velahome.targets import TargetOptions, choose

INTENT = ROOT / "firmware/intent"


@pytest.fixture
def firmware(tmp_path):
    return shutil.copytree(ROOT / "firmware", tmp_path / "my firmware")


def add(firmware, name, line):
    """Returns the place of the new line."""
    path = firmware / "intent/words" / name
    text = f"{path.read_text('utf-8')}{line}\n"
    path.write_text(text, "utf-8")
    return f"{path}:{len(text.splitlines())}"


def test_the_committed_table_is_fresh(tmp_path):
    """Every build rewrites the working copy, so only the commit can show a stale table."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    archive = subprocess.check_output([needs("git"), "-C", ROOT, "archive", "HEAD", "firmware"])
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive, check=True)
    intent = tmp_path / "firmware/intent"
    fresh = (intent / lexicon.TABLE).read_text("utf-8") == lexicon.generate(intent)
    lists = (intent / lexicon.LISTS).read_text("utf-8") == lexicon.generate_lists(intent)
    assert fresh and lists, "run `python -m velahome.firmware`, and commit the .inc files"


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("en.txt", "kind light lantern", "not an entry"),
        ("en.txt", "gadget: lantern", "no such meaning or value"),
        ("en.txt", "power sideways: tilt", "no such meaning or value"),
        ("en.txt", "kind: lantern", "needs an id"),
        ("en.txt", "kind ac: lamp", "'lamp' has another meaning"),
        ("en.txt", "white 40000: glare", "too large"),
        ("zh.txt", "kind light: 灯|灯笼", "could never be matched"),
    ],
)
def test_a_bad_entry_is_named_by_file_and_line(firmware, name, line, cause):
    place = add(firmware, name, line)
    with pytest.raises(InputError, match=cause) as refusal:
        lexicon.generate(firmware / "intent")
    assert refusal.value.cause.startswith(f"{place}: ") and refusal.value.remedy


def test_files_saved_on_windows_give_the_same_table(firmware):
    for path in (firmware / "intent/words").iterdir():
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert lexicon.generate(firmware / "intent") == lexicon.generate(INTENT)


def test_new_words_and_a_new_room_name_need_no_grammar(firmware, tmp_path):
    add(firmware, "en.txt", "kind light: Glowworm(s)")
    add(firmware, "zh.txt", "power off：掐灭，掐了")
    lexicon.refresh(firmware / "intent")
    layout = firmware / "home/builtin_rooms.c"
    layout.write_text(layout.read_text("utf-8").replace('"厨房', '"灶屋|厨房'), "utf-8")
    program = tmp_path / "native"
    files = compiler.sources(firmware, [*compiler.CORE, "ports/posix"])
    subprocess.run([needs("gcc"), "-pthread", f"-I{firmware}", *files, "-o", program], check=True)

    with Session(choose(TargetOptions("native", image=program))) as home:
        for text, power in (("kitchen glowworms on", "on"), ("掐灭灶屋的灯", "off")):
            assert home.send(f"smarthome_nl {text}").refusal is None
            assert home.state()["kitchen"]["light"]["power"] == power
