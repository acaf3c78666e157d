"""Skills that `patch apply` ships."""

import pytest

from support import cli
from velahome import skills
from velahome.errors import InputError
from velahome.workspace import inspection, patch, recipe, shipped_skills

NIGHT = skills.parse("晚 安", '# Night\n"Off"??/ \\ \t灯 */\n},\n')


def test_skills_stay_until_others_replace_them_and_revert_takes_them_out(workspace):
    patch.apply(workspace, skills=[NIGHT])
    assert inspection.inspect(workspace).state == "applied"
    assert patch.apply(workspace).changed == []
    assert inspection.present_skills(workspace) == [NIGHT]
    assert '+    "# Night\\n"' in patch.diff(workspace)

    own = skills.parse("smart-home", "# Mine")
    patch.apply(workspace, skills=[own])
    table = workspace / recipe.load().folder / shipped_skills.TABLE
    assert inspection.present_skills(workspace) == [own]
    assert table.read_text("utf-8").count("smart-home.md") == 1

    patch.revert(workspace)
    assert not table.exists()


def test_a_name_that_is_no_plain_file_name_changes_nothing(workspace):
    with pytest.raises(InputError, match="cannot be the name"):
        patch.apply(workspace, skills=[skills.parse('a"b', "# A")])
    assert inspection.inspect(workspace).state == "not applied"


def test_apply_warns_of_a_description_and_status_names_the_skill(workspace, tmp_path):
    (tmp_path / "night.md").write_text(NIGHT.text, "utf-8")
    assert "1,024 bytes" in cli("patch", "apply", workspace, "--skill", tmp_path).stderr
    assert "skill night: Night" in cli("patch", "status", "--check", workspace).stdout
