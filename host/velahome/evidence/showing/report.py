"""A verification as one HTML page, which needs no script and loads nothing."""

import re
from functools import partial
from pathlib import Path

from velahome.evidence.results import CheckedBundle, Verification
from velahome.evidence.showing.overview import overview
from velahome.evidence.showing.step_view import step_views
from velahome.evidence.showing.translation import translate
from velahome.scenario.differences import fields_of
from velahome.web.home_info import HomeInfo
from velahome.web.pages import environment


def render(verification: Verification, language: str) -> str:
    """The same verification gives the same page, wherever its folder lies."""
    pages = environment(language, Path(__file__).parent / "templates")
    pages.globals.update(language=language)
    pages.filters.update(
        translated=partial(translate, language),
        duration=_duration,
        percent=_percent,
        relative=partial(_relative, verification.folder),
        without_folder=partial(_without_folder, verification.folder),
        step_views=step_views,
        fields=fields_of,
        home_info=_home_info,
    )
    return pages.get_template("report.html").render(
        verification=verification, overview=overview(verification)
    )


def _home_info(bundle: CheckedBundle) -> HomeInfo:
    file = bundle.scenario.home if bundle.scenario else None
    return HomeInfo(bundle.description, bundle.layout, file)


def _relative(folder: Path, path: Path) -> str:
    """A path from the folder. The folder itself, or what lies outside it, goes by its name."""
    path, folder = path.absolute(), folder.absolute()
    return path.relative_to(folder).as_posix() if folder in path.parents else path.name


def _without_folder(folder: Path, message: str) -> str:
    """A message in which the folder's own path has become a dot."""
    return re.sub(rf"(?<![\w./-]){re.escape(str(folder.absolute()))}(?![\w-])", ".", message)


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f}\u00a0s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f}\u00a0ms"


def _percent(part: float, whole: float) -> str:
    return f"{max(0, 100 * part / whole) if whole > 0 else 0:.1f}%"
