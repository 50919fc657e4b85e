#!/usr/bin/env bash
# What the quick tests leave out. `make test-slow` builds the paths, and calls it. Its arguments go to go test.
set -euo pipefail
cd "$(dirname "$0")/.."

# Prints each test in a folder that the tag `full` changes, and "any" if it changes a helper.
changed_tests() {
  awk 'FNR == 1 { tagged = /^\/\/go:build full/ }
    /^(func|var) / { name = $2; sub(/\(.*/, "", name); if (name !~ /^(Test|Benchmark)/) name = "any" }
    tagged ? /^func Test/ : /testenv\.(Slow|Need|Full)/ { print name }' "$1"/*_test.go | sort -u
}

whole=() partly=() names=()
for folder in $(go list -tags full -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./... |
  sed "s|^$(go list -m)|.|"); do
  changed=$(changed_tests "$folder")
  if grep -qx any <<<"$changed"; then
    whole+=("$folder")
  elif [ -n "$changed" ]; then
    partly+=("$folder") names+=("$(paste -sd '|' - <<<"$changed")")
  fi
done

# Go's test cache cannot see a change in a standalone path, hence -count=1.
# Many of these tests only wait, so more run at once than there are cores.
slow() { go test -count=1 -tags full -timeout 30m -p 3 -parallel 6 "$@"; }
slow -run "^($(IFS='|' && echo "${names[*]}"))\$" "$@" "${partly[@]}"
slow "$@" "${whole[@]}"
# The packages with concurrent code, without the long tables that take the same code through more cases.
# `make soak` runs every test under the race detector.
tables='^Test(Matrix$|Verdicts|EveryDamaged|Command|AnAgentWithHard|Hardened|PlantedBugs|AReplayRepeats|EachScenario|'
tables+='LifecycleVerdicts|ASoundAgent|ListsAndTheCounted|AFrequentFailure|LikeAdds|FollowsTheAgents|'
tables+='AGatewayThatPasses|AMistakeInAProject|AProjectFileMay|ASummary|AFailureGetsTheRemedy)'
# The detector needs cgo. What the tests themselves build is as it was above, and so is not compiled again.
as_before="env CGO_ENABLED=$(go env CGO_ENABLED)"
CGO_ENABLED=1 go test -race -exec "$as_before" -vet=off -timeout 30m -p 3 -parallel 4 -skip "$tables" "$@" \
  . ./relaytest ./stubprovider \
  ./internal/{lab,path,provider,web,scenario/tools}/... ./internal/study/{bench,gateway,grade,hunt,matrix,replay}

if command -v node >/dev/null; then node --test framework/plumbing/js/*.test.mjs; fi
python=framework/handrolled-py/.venv/bin/python
if [ -x $python ]; then $python -m unittest discover -s framework/plumbing/python; fi
if [ -s bin/left-out.txt ]; then
  echo "These paths were left out of the tests:"
  sed 's/^skipping /  /' bin/left-out.txt
fi
