#!/usr/bin/env bash
# The checks that are too slow for CI. `make soak` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

echo "== the traces, 20 times under the race detector"
go test -race -tags full -skip 'Matrix|Remedies|Quickstarts' -count=20 -timeout 120m .

echo "== every test under the race detector"
go test -race -tags full -count=1 -timeout 120m ./...

echo "== the matrix, 10 times"
for _ in $(seq 10); do
  go test -tags full -count=1 -timeout 30m -run '^TestMatrix$' . -every-scenario
done

# SOAK_PYTHONS names further interpreters, such as python3.13. The paths are rebuilt for each, and then as they were.
python_paths=$(for file in framework/*/requirements.txt; do basename "$(dirname "$file")"; done | paste -sd, -)
for python in ${SOAK_PYTHONS:-}; do
  echo "== the Python paths on $python, 10 times"
  RELAY_PYTHON=$python make paths ONLY="${python_paths//,/ }"
  for _ in $(seq 10); do
    RELAY_PYTHON=$python RELAY_PATHS=$python_paths go test -count=1 -timeout 30m -run '^TestMatrix$' .
  done
done
make paths

echo "== each remedy and each quickstart in every scenario"
go test -tags full -count=1 -timeout 120m -run '^Test(Remedies|Quickstarts)$' . -every-scenario

echo "== every cell of the real gateways"
RELAY_EVERY_CELL=1 go test -tags full -count=1 -timeout 60m ./internal/gateways

echo "== every mutant through grade and relaytest, and every contrary, in every API"
go test -tags full -count=1 -timeout 60m ./internal/judge/mutation -grade-every 1 -repeats

echo "== long hunts in every API, and repeats"
go test -count=1 -tags full,soak -run Soak -parallel 20 -timeout 120m ./...

echo "== fuzzing, ${FUZZTIME:=30s} a target"
for package in $(go list ./...); do
  for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz' || true); do
    go test -run '^$' -fuzz "^$target\$" -fuzztime "$FUZZTIME" -fuzzminimizetime 1x "$package"
  done
done
