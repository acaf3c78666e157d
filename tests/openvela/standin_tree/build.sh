#!/bin/sh
# A stand-in for openvela's build script: it makes a program for this machine.
# Usage: build.sh BOARD_CONFIG [--cmake] [-jN]. Without --cmake, it builds from the Makefile.
set -eu
cd "$(dirname "$0")"
out=cmake_out/vela_$(basename "$1")
agent=packages/ai_agent

mkdir -p "$out"
[ -f "$out/.config" ] || cp "$1/defconfig" "$out/.config" # a later edit is ignored
: >"$out/build.ninja" # the sign that configuring has finished

if [ "${2:-}" = --cmake ]; then
    enabled=$(grep -cx CONFIG_AI_AGENT_VELAHOME=y "$out/.config" || true)
    ours='/^ *if(CONFIG_AI_AGENT_VELAHOME)/,/^ *endif()/'
    [ "$enabled" = 0 ] && ours=${ours}d || ours=
    sources=$(sed -e 's/#.*//' -e "$ours" "$agent/CMakeLists.txt" | grep -o 'src/[^ )"]*\.c')
else
    sources=$(make -s -f "$out/.config" -f "$agent/Makefile" --eval 'list: ; @echo $(CSRCS)' list)
fi

set -- -O0 -Werror -Wall -Wshadow -Wundef -Wstrict-prototypes -pthread -isystem nuttx/include
for symbol in $(sed -n 's/^config //p' "$agent/Kconfig"); do
    if grep -qx "CONFIG_$symbol=y" "$out/.config"; then
        set -- "$@" "-DCONFIG_$symbol"
    fi
done
files=nuttx/nsh.c
if grep -qx CONFIG_EXAMPLES_AI_AGENT_VELA=y "$out/.config"; then
    set -- "$@" "-I$agent/include" "-I$agent/src"
    for source in $sources; do
        files="$files $agent/$source"
    done
fi

echo "[1/2] Building the stand-in"
# Many tests build almost the same files. With relative paths, ccache compiles each of them once.
export CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime # also files that were just copied
export CCACHE_DEPEND=1 # it then takes the headers from -MD, and does not run the preprocessor
compiler="$(command -v ccache || true) clang"
objects=$(mktemp -d)
trap 'rm -r "$objects"' EXIT
count=0
for file in $files; do
    $compiler "$@" -MD -c "$file" -o "$objects/$((count += 1)).o"
done
clang -pthread "$objects"/*.o -o "$out/nuttx"
echo "[2/2] Making an empty data partition"
rm -rf "$out/data"
mkdir -p "$out/data/ai_agent"
