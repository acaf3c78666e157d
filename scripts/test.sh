#!/usr/bin/env bash
# The linters, the manual's build, and then the tests. With arguments, it runs only pytest, with those.
set -euo pipefail
source "$(dirname "$0")/_venv.sh"
prepare dev
cd "$root"
if (($#)); then
    exec python -m pytest "$@"
fi
python -m compileall -q host # hundreds of tests start the program, which may not write bytecode
ruff check .
ruff format --check .
mypy
if command -v actionlint >/dev/null; then actionlint; fi
find firmware tests -name '*.[ch]' -exec clang-format --dry-run --Werror {} +
NO_MKDOCS_2_WARNING=1 mkdocs build --strict
# Many tests wait for a guest or a browser, so there are more workers than cores.
exec python -m pytest -n $(($(nproc) * 3 / 2)) --dist worksteal
