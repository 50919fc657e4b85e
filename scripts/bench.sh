#!/bin/sh
# Measures every path and every target, and rewrites the published costs and internal/selfbench/README.md.
# Run it on a quiet machine, after `make paths`. Its arguments go to `relay bench` in place of --full:
# with `--full --budget 4s`, the growth series end sooner.
set -eu
cd "$(dirname "$0")/.."

aimock_version=1.44.0
aimock=${XDG_CACHE_HOME:-$HOME/.cache}/relay/aimock-$aimock_version
out=dist/bench
mkdir -p "$out"
[ $# -gt 0 ] || set -- --full

RELAY_AIMOCK=$aimock/node_modules/@copilotkit/aimock/dist/cli.js
if ! command -v node >/dev/null || ! { [ -f "$RELAY_AIMOCK" ] ||
	npm install --prefix "$aimock" --ignore-scripts --no-audit --no-fund --loglevel=error \
		"@copilotkit/aimock@$aimock_version"; }; then
	echo "bench: aimock needs Node.js and npm on PATH; the stub is measured without it" >&2
	RELAY_AIMOCK=
fi
export RELAY_AIMOCK

bin/relay bench --json --html "$out/cost.html" "$@" >"$out/cost.json"

echo "bench: measuring the targets into $out/targets.txt" >&2
if ! go test -run '^$' -bench . -skip BenchmarkMatrix -benchtime 1x -timeout 1h ./internal/selfbench \
	>"$out/targets.txt"; then
	cat "$out/targets.txt" >&2
	exit 1
fi

go run ./internal/generate figures "$out/cost.json" "$out/targets.txt" "relay bench $*"
sed -n '/<!-- targets/,/<!-- \/targets/p' internal/selfbench/README.md | grep '^|'
echo "bench: docs/findings/cost.md is rewritten, and the charts are in $out/cost.html" >&2
