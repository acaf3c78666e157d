# Sourced by the other scripts. `prepare [extra]` makes .venv if need be, installs this checkout
# into it, and rebuilds the firmware if a source has changed. It then leads PATH.
# VELAHOME_VENV names an environment that has velahome already, to be used in place of all that.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

prepare() {
    local venv="$root/.venv" extra=${1:-} python=${PYTHON:-python3}
    local stamp="$venv/.installed$extra"
    if [[ -n ${VELAHOME_VENV:-} ]]; then
        export PATH="$VELAHOME_VENV/bin:$PATH"
        return
    fi
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
            echo "error: velahome needs Python 3.10 or later; name one in PYTHON" >&2
            exit 3
        fi
        "$python" -m venv --clear "$venv" >&2 || {
            echo "error: cannot make $venv (Debian and Ubuntu: sudo apt install python3-venv)" >&2
            exit 3
        }
    fi
    if [[ "$(cat "$stamp" 2>/dev/null)" != "$root $(cksum <"$root/pyproject.toml")" ]]; then
        echo "Installing velahome into .venv; the C compiler is a download of about 100 MB." >&2
        local pip=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check)
        # Without build isolation, so that the compiler stays for the next edit of a C file.
        # pip then brings no build tool by itself, and jieba, which has no wheel, needs setuptools.
        "${pip[@]}" 'hatchling>=1.27' editables 'ziglang>=0.15' 'setuptools>=70.1' >&2 &&
            "${pip[@]}" --no-build-isolation --editable "$root${extra:+[$extra]}" >&2 || {
            echo "error: the installation failed; the cause is above" >&2
            exit 3
        }
        echo "$root $(cksum <"$root/pyproject.toml")" >"$stamp"
    fi
    export PATH="$venv/bin:$PATH"
    python -m velahome.firmware
}
