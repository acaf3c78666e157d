"""Sorts sentences by the home that they are said in, so that each home boots once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from velahome import homes
from velahome.bench.intents.cases import Case, check_against
from velahome.errors import InputError
from velahome.session import Session
from velahome.targets import Target


@dataclass(frozen=True)
class Group:
    home: homes.Home | None  # None is the built-in home
    cases: list[Case]

    @property
    def is_plain(self) -> bool:
        """Whether it has only lights and air conditioners to label, in the built-in home."""
        return self.home is None and not any(case.home_labels for case in self.cases)

    @contextmanager
    def booted(self, target: Target) -> Iterator[Session]:
        """A session in this home, which every label has been checked against."""
        with Session(target, home=self.home, scratch=True) as session:
            state = session.state()
            for case in self.cases:
                check_against(state, case)
            _check_situations(session, self.cases)
            yield session


def _check_situations(session: Session, cases: Sequence[Case]) -> None:
    if situations := [(case.place, case.home_labels) for case in cases if case.home_labels]:
        layout = session.layout()
        for place, home_labels in situations:
            try:
                home_labels.check_against(layout)
            except InputError as error:
                raise InputError(f"{place}: {error.cause}", error.remedy) from None


def by_home(
    cases: Sequence[Case], folder: Path, default: Path | None, command: str = "`bench intents`"
) -> list[Group]:
    """Loads every home. `default` is for the cases that name none."""
    named: dict[str | None, list[Case]] = defaultdict(list)
    for case in cases:
        named[case.home_labels.home if case.home_labels else None].append(case)
    if default and named and None not in named:
        raise InputError(
            "--home has no effect, since every sentence names its own home",
            "Use --homes FOLDER to say where those files are.",
        )
    groups = []
    for name, members in named.items():
        path = _find(folder, name, members[0]) if name else default
        home = homes.load(path) if path else None
        if home:
            home.refuse_real_devices(command)
        groups.append(Group(home, members))
    return groups


def _find(folder: Path, name: str, case: Case) -> Path:
    if not (folder / name).is_file():
        raise InputError(
            f"{case.place}: there is no home file {name!r} in {folder}",
            "Put it beside the sentences, or give its folder with --homes.",
        )
    return folder / name
