#!/usr/bin/env bash
# The checks that are too slow for CI. `make soak` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

echo "== the traces, 20 times under the race detector"
go test -race -count=20 -timeout 60m .

echo "== the matrix, 10 times"
for _ in $(seq 10); do
  go test -count=1 -run '^TestMatrix$' .
done

echo "== every mutant through grade, in every API"
go test -count=1 -timeout 60m ./internal/judge/mutation -grade-every 1

echo "== long hunts in every API, and repeats"
go test -count=1 -tags soak -run Soak -parallel 20 -timeout 120m ./...

echo "== fuzzing, ${FUZZTIME:=30s} a target"
for package in $(go list ./...); do
  for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz' || true); do
    go test -run '^$' -fuzz "^$target\$" -fuzztime "$FUZZTIME" -fuzzminimizetime 1x "$package"
  done
done
