"""Reading skills."""

import pytest

from support import ROOT
from velahome import skills
from velahome.errors import InputError

TEXT = "# 晚安\nFor the night.\n\n## How to use\n1. Lights off.\n"


def test_a_bom_crlf_and_blank_ends_make_no_difference(tmp_path):
    path = tmp_path / "晚 安.md"
    path.write_bytes(f"\ufeff\n{TEXT}\n\n".replace("\n", "\r\n").encode())
    skill = skills.load(path)
    assert skill == skills.Skill("晚 安", TEXT)
    assert (skill.title, skill.description) == ("晚安", "For the night.")


def test_a_blank_line_after_the_title_leaves_no_description():
    assert skills.load(ROOT / "demo/skills/bedtime.md").description == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n\t\n", "is empty"),
        (b"# A\n\x1b[2J", r"a.md:2: a skill cannot hold the character U\+001B"),
        ("# A\n".encode("utf-16"), "is not UTF-8"),
        ("# 灯\n".encode("gbk"), "is not UTF-8"),
        (("灯" * 2731).encode(), "is larger than the 8192 bytes"),
        (b"x" * 100_000, "is larger than the 8192 bytes"),
    ],
    ids=["nothing", "blanks", "escape", "utf-16", "gbk", "just too large", "far too large"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "a.md").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        skills.load(tmp_path / "a.md")


def test_a_folder_gives_its_visible_markdown_files_once_and_by_name(tmp_path):
    for name in ("b.md", "a.MD", ".hidden.md", "notes.txt"):
        (tmp_path / name).write_text(f"# {name}")
    assert [skill.name for skill in skills.load_all([tmp_path, tmp_path / "b.md"])] == ["a", "b"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": "# A"}, "holds no skill"),
        ({f"{n}.md": "# A" for n in range(17)}, "more than 16 skills"),
        ({"a.md": "x" * 4095, "b.md": "x" * 4095}, "8193 bytes together"),
        ({"a.md": "# One", "A.MD": "# Two"}, "two different skills are named"),
    ],
)
def test_skills_that_no_agent_could_hold_together_are_refused(tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        skills.load_all([tmp_path])
