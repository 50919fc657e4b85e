#!/usr/bin/env bash
# Runs Portkey's gateway on 127.0.0.1:PORT. It is ready when / answers.
# It has no configuration of providers: each request names STUB_ORIGIN in a header, as gateway.yaml shows.
set -euo pipefail
cd "$(dirname "$0")"

[ $# = 2 ] || { echo "usage: start.sh PORT STUB_ORIGIN, as in: start.sh 8787 http://127.0.0.1:8099" >&2; exit 2; }
server=node_modules/@portkey-ai/gateway/build/start-server.js
[ -f "$server" ] || { echo "Portkey is not installed: run $PWD/install.sh" >&2; exit 1; }

# An empty environment keeps the caller's keys, Redis and control plane from it. It has no telemetry or downloads.
exec env -i PATH="$PATH" node --import ./loopback.mjs "$server" --port="$1" --headless
