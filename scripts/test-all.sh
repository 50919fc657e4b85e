#!/usr/bin/env bash
# Every test. `make test-all` builds the paths, and calls it. Its arguments go to go test.
set -euo pipefail
cd "$(dirname "$0")/.."

# Go's test cache cannot see a change in a standalone path, hence -count=1.
# Many of these tests only wait, so more run at once than there are cores.
go test -count=1 -tags full -timeout 30m -p 3 -parallel 6 "$@" ./...
# The packages with concurrent code, without the long tables that take the same code through more cases.
# `make soak` runs every test under the race detector.
tables='^Test(Matrix$|Verdicts|EveryDamaged|Command|AnAgentWithHard|Hardened|PlantedBugs|AReplayRepeats|EachScenario)'
go test -race -vet=off -timeout 30m -p 3 -parallel 4 -skip "$tables" "$@" . ./relaytest ./stubprovider \
  ./internal/{lab,path,provider,web,scenario/tools}/... ./internal/study/{bench,grade,hunt,matrix,replay}

if command -v node >/dev/null; then node --test framework/plumbing/js/*.test.mjs; fi
python=framework/handrolled-py/.venv/bin/python
if [ -x $python ]; then $python -m unittest discover -s framework/plumbing/python; fi
if [ -s bin/left-out.txt ]; then
  echo "These paths were left out of the tests:"
  sed 's/^skipping /  /' bin/left-out.txt
fi
