"""Results as totals for each language and type of sentence, in a table or as JSON."""

from collections.abc import Iterator, Sequence

from velahome.bench.intents.judge import Verdict
from velahome.bench.intents.trial import SentenceResult
from velahome.values import Json, one_line

VERSION = 1

_COLUMNS = ("requests", "right", "wrong_change", "to_decline", "acted_on_decline", "unanswered")


def _count(results: Sequence[SentenceResult], verdict: Verdict) -> int:
    return sum(result.verdict is verdict for result in results)


def _totals(results: Sequence[SentenceResult]) -> Json:
    requests = [result for result in results if result.case.kind != "decline"]
    declines = [result for result in results if result.case.kind == "decline"]
    right = _count(requests, Verdict.RIGHT)
    return {
        "accuracy": round(right / len(requests), 3) if requests else None,
        "requests": len(requests),
        "right": right,
        "wrong_change": _count(requests, Verdict.WRONG_CHANGE),
        "to_decline": len(declines),
        "acted_on_decline": _count(declines, Verdict.WRONG_CHANGE),
        "unanswered": _count(results, Verdict.UNANSWERED),
    }


def totals(runs: dict[str, list[SentenceResult]]) -> list[Json]:
    return [
        {"listener": name, "lang": lang, **_totals([r for r in results if r.case.lang == lang])}
        for name, results in runs.items()
        for lang in sorted({result.case.lang for result in results})
    ]


def totals_by_type(runs: dict[str, list[SentenceResult]]) -> list[Json]:
    """Here a sentence that must change nothing is right if it left the home alone."""
    rows = []
    for name, results in runs.items():
        for lang, heading in sorted({(r.case.lang, r.case.type) for r in results if r.case.type}):
            group = [r for r in results if (r.case.lang, r.case.type) == (lang, heading)]
            counts = {
                "sentences": len(group),
                "right": _count(group, Verdict.RIGHT),
                "wrong_change": _count(group, Verdict.WRONG_CHANGE),
            }
            rows.append({"listener": name, "lang": lang, "type": heading, **counts})
    return rows


def failures(runs: dict[str, list[SentenceResult]]) -> list[Json]:
    return [
        {
            "listener": name,
            "place": result.case.place,
            "verdict": result.verdict.value,
            "text": result.case.text,
            "said": result.said,
        }
        for name, results in runs.items()
        for result in results
        if result.verdict is not Verdict.RIGHT
    ]


def failure_line(failure: Json) -> str:
    line = "{place}: {listener}: {verdict}: {text} → {said}".format_map(failure)
    return one_line(line)


def table(rows: Sequence[Json]) -> Iterator[str]:
    yield f"{'':15}lang  accuracy" + "".join(f"  {name.replace('_', ' ')}" for name in _COLUMNS)
    for row in rows:
        accuracy = "-" if row["accuracy"] is None else f"{row['accuracy']:.1%}"
        counts = "".join(f"{row[name]:>{len(name) + 2}}" for name in _COLUMNS)
        yield f"{row['listener']:15}{row['lang']:6}{accuracy:>8}{counts}"


def table_by_type(rows: Sequence[Json]) -> Iterator[str]:
    width = max(len("type"), *(len(row["type"]) for row in rows)) + 2
    yield f"{'':15}lang  {'type':{width}}sentences  right or left alone  wrong change"
    for row in rows:
        right = f"{row['right']} ({row['right'] / row['sentences']:.1%})"
        counts = f"{row['sentences']:>9}{right:>21}{row['wrong_change']:>14}"
        yield f"{row['listener']:15}{row['lang']:6}{row['type']:{width}}{counts}"
