"""The bundled tasks, and the manual's table of real models, which is replayed here."""

import json
import re
import shlex

from support import ROOT, cli
from velahome import evaluation
from velahome.evaluation import scores

MANUAL = (ROOT / "docs" / "eval.md").read_text("utf-8")
SECTION = MANUAL.partition("\n## Two real models\n")[2].partition("\n## ")[0]


def table_line(row):
    total, languages = row["score"], row["languages"]
    low, high = total["interval"]
    is_recorded = row["latency"] == "recorded"
    cells = [
        row["name"],
        str(total["tasks"]),
        f"{total['success']:.0%} ({low * 100:.0f}-{high:.0%})",
        f"{languages['en']['success']:.0%}",
        f"{languages['zh']['success']:.0%}",
        str(total["wrong_changes"]),
        str(total["unanswered"]),
        scores.duration(total["median_seconds"] if is_recorded else None),
        scores.duration(total["p95_seconds"] if is_recorded else None),
        f"{total['mean_tokens']:,.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def test_the_manuals_command_gives_the_manuals_table(tmp_path):
    arguments = shlex.split(re.search(r"^velahome (.+)$", SECTION, re.MULTILINE)[1])

    result = cli(*arguments, "--json", "--out", tmp_path, cwd=ROOT)

    _headings, *documented = re.findall(r"^\| .+$", SECTION, re.MULTILINE)
    assert documented == [table_line(row) for row in json.loads(result.stdout)["rows"]]


def test_each_split_has_both_languages_and_tasks_that_must_change_nothing():
    groups = {(task.split, task.lang, task.expected == "{}") for task in evaluation.load_tasks()}

    assert groups == {
        (split, language, changes_nothing)
        for split in ("train", "held_out")
        for language in ("en", "zh")
        for changes_nothing in (True, False)
    }
