#!/bin/sh
# A stand-in for openvela's build script: it makes a program for this machine.
# Usage: build.sh BOARD_CONFIG [--cmake] [-jN]. Without --cmake, it builds from the Makefile.
set -eu
cd "$(dirname "$0")"
out=cmake_out/vela_$(basename "$1")
agent=$PWD/packages/ai_agent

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

set -- "$PWD/nuttx/nsh.c" -isystem "$PWD/nuttx/include"
for symbol in $(sed -n 's/^config //p' "$agent/Kconfig"); do
    if grep -qx "CONFIG_$symbol=y" "$out/.config"; then
        set -- "$@" "-DCONFIG_$symbol"
    fi
done
if grep -qx CONFIG_EXAMPLES_AI_AGENT_VELA=y "$out/.config"; then
    set -- "$@" "-I$agent/include" "-I$agent/src"
    for source in $sources; do
        set -- "$@" "$agent/$source"
    done
fi
echo "[1/2] Building the stand-in"
clang -O0 -Werror -Wall -Wshadow -Wundef -Wstrict-prototypes -pthread "$@" -o "$out/nuttx"
echo "[2/2] Making an empty data partition"
rm -rf "$out/data"
mkdir -p "$out/data/ai_agent"
