"""Sorts firmware/intent/words into the C tables that firmware/intent/lexicon.c searches."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from velahome.errors import InputError
from velahome.firmware.words import WordSense, read_items, read_lists, read_words

TABLE = "lexicon.inc"
LISTS = "phrase_lists.inc"
HEADING = "/* Generated from words/ by every build of the firmware. Edit those files. */\n"
PAGE_SIZE = 8  # phrases; lexicon.c has the same number
MOST_SENSES = 256
DICTIONARIES = {
    "operation_pages": ("operations.txt",),
    "common_pages": ("en.txt", "zh.txt"),
    "later_pages": ("later.txt",),
}


def _name(sense: WordSense) -> str:
    """Such as KIND_LIGHT, TOPIC_FAN_SPEED or CHANGE_MINUS_1."""
    value = "" if sense.value == "0" else re.sub(r"^VH_[A-Z]+_", "", sense.value)
    parts = (sense.meaning.removeprefix("VH_W_"), value.replace("-", "MINUS_"), sense.id)
    return "IS_" + re.sub(r"\W", "_", "_".join(filter(None, parts))).upper()


def _block(opening: str, rows: Iterable[str]) -> str:
    return f"{opening} {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def _sense_row(sense: WordSense) -> str:
    sense_id = f'"{sense.id}"' if sense.id else "NULL"
    return f"[{_name(sense)}] = {{{sense.meaning}, {sense.value}, {sense_id}}}"


def _pages(words: dict[str, WordSense]) -> Iterator[str]:
    phrases = sorted(words)
    for start in range(0, len(phrases), PAGE_SIZE):
        page = phrases[start : start + PAGE_SIZE]
        senses = ", ".join(_name(words[phrase]) for phrase in page)
        yield f'{{"{"|".join(page)}",\n     {{{senses}}}}}'


def _traditional(path: Path) -> Iterator[str]:
    for pair in sorted(read_items(path)):
        if not re.fullmatch(r"[\u3400-\u9fff]{2}", pair):
            raise InputError(
                f"{path}: '{pair}' is not a pair of Chinese characters",
                "Write a traditional character, then its simplified form.",
            )
        yield f"{{u'{pair[0]}', u'{pair[1]}'}}"


def generate(intent: Path) -> str:
    """The text of the generated file, for the words in this intent/ folder."""
    dictionaries = {name: read_words(intent, files) for name, files in DICTIONARIES.items()}
    senses = sorted({s for words in dictionaries.values() for s in words.values()}, key=_name)
    if len(senses) > MOST_SENSES:
        raise InputError(
            f"{intent / 'words'}: the words have {len(senses)} different senses",
            f"Keep to {MOST_SENSES}.",
        )
    typos = "|".join(read_items(intent / "words/typos.txt"))
    pairs = _traditional(intent / "words/traditional.txt")
    parts = [
        HEADING,
        _block("enum", map(_name, senses)),
        _block("static const vh_word senses[] =", map(_sense_row, senses)),
        *(_block(f"static const page {name}[] =", _pages(w)) for name, w in dictionaries.items()),
        _block("static const character_pair traditional[] =", pairs),
        f'const char vh_lexicon_typos[] = "{typos}";\n',
    ]
    return "\n".join(parts)


def generate_lists(intent: Path) -> str:
    """A macro for each list of words/phrases.txt."""
    lists = read_lists(intent / "words/phrases.txt")
    return HEADING + "".join(
        f'#define VH_SAY_{name.upper()} "{"|".join(phrases)}"\n' for name, phrases in lists.items()
    )


def refresh(intent: Path) -> None:
    for name, text in ((TABLE, generate(intent)), (LISTS, generate_lists(intent))):
        path = intent / name
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")
