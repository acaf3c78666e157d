# A made-up water tank. It keeps the state of its refill valve in a file.
set -eu
[ -f refill.txt ] || echo off > refill.txt
case "$1" in
    read) printf '{"litres": 80, "refill": "%s"}\n' "$(cat refill.txt)" ;;
    refill) printf '%s\n' "$2" > refill.new && mv refill.new refill.txt ;;
esac
