#!/usr/bin/env bash
# The step of action.yml: finds relay, grades, and hands the reports to GitHub. It starts in the workspace.
set -euo pipefail

folder=${INPUT_WORKING_DIRECTORY:-.} args=$INPUT_ARGS given=$INPUT_RELAY
# The agent inherits this environment, and the arguments may hold a secret.
unset INPUT_WORKING_DIRECTORY INPUT_ARGS INPUT_RELAY

workspace=$PWD
scratch=$(mktemp -d "$RUNNER_TEMP/relay.XXXXXX")
reports=$scratch/reports
mkdir "$reports" "$scratch/bin" "$scratch/unpacked"
markdown=$reports/summary.md html=$reports/grade.html junit=$reports/junit.xml
problem="relay ended before it wrote a summary. The step's log says why."

fail() {
  problem=$1
  echo "relay: $problem"
  exit 2
}

# However the step ends, the summary says so, and the outputs name only files that exist.
finish() {
  local status=$?
  # Status 1 from another command here must not read as a fault of the agent.
  [ -n "${started-}" ] || status=2
  echo "::$resume::"
  [ -s "$markdown" ] || printf '**relay grade: no result**\n\n    %s\n' "${problem//[$'\r\n']/ }" >"$markdown"
  { echo && cat "$markdown"; } >>"$GITHUB_STEP_SUMMARY"
  {
    echo "status=$status"
    echo "reports=$reports"
    echo "markdown=$markdown"
    [ ! -s "$html" ] || echo "html=$html"
    [ ! -s "$junit" ] || echo "junit=$junit"
  } >>"$GITHUB_OUTPUT"
  exit "$status"
}

# xargs reads quotes as a shell does, and runs and expands nothing.
split_args() {
  words=()
  [[ $args = *[![:space:]]* ]] || return 0
  xargs printf '%s\0' <<<"$args" >"$scratch/words" 2>/dev/null ||
    fail "the input args has a quote that is not closed on its line"
  while IFS= read -r -d '' word; do words+=("$word"); done <"$scratch/words"
  rm "$scratch/words"
  for word in "${words[@]}"; do
    case ${word%%=*} in
      --) break ;;
      --markdown | --html | --junit) fail "the Action sets ${word%%=*}: drop it from args, and use that output" ;;
    esac
  done
}

# As `uv run` and `npx` do, so that relay and the agent's command are the project's own. The nearest comes first.
add_project_commands() {
  local at=$PWD found='' bin
  while :; do
    for bin in .venv/bin .venv/Scripts node_modules/.bin; do
      [ ! -d "$at/$bin" ] || found+=$at/$bin:
    done
    [[ $at = "$workspace"/* ]] || break
    at=${at%/*}
  done
  PATH=$found$PATH
}

# Prints the command in a built file.
unpack() {
  case $1 in
    *.whl) unzip -q "$1" -d "$scratch/unpacked" && ls "$scratch"/unpacked/*.data/scripts/relay* ;;
    *.tgz) tar -xzf - -C "$scratch/unpacked" <"$1" && ls "$scratch"/unpacked/package/relay.mjs ;;
    *.tar.gz) tar -xzf - -C "$scratch/unpacked" <"$1" && ls "$scratch"/unpacked/relay-*/relay* ;;
    *)
      # A binary that came as an artifact has lost its mode.
      if [ -x "$1" ]; then echo "$1"; else install "$1" "$scratch/unpacked/relay" && ls "$scratch"/unpacked/relay; fi
      ;;
  esac
}

use_given_file() {
  local file=$given command
  [ -f "$file" ] || file=$(compgen -G "$given") || fail "the input relay matches no file in the workspace: $given"
  [ -f "$file" ] || fail "the input relay must match one file, for this runner's platform, and matches: $file"
  [[ $file = /* ]] || file=$workspace/$file
  command=$(unpack "$file") || fail "$given is not a file that \`make dist\` wrote"
  ln -s "$command" "$scratch/bin/relay"
}

build_with_go() {
  command -v go >/dev/null ||
    fail "relay is not installed: install its wheel or npm package in an earlier step, or set the input relay"
  echo "The project has no relay, so it is built from the Action's source."
  GOTOOLCHAIN=auto GOWORK=off go build -C "$GITHUB_ACTION_PATH" -o "$scratch/bin/" ./cmd/relay ||
    fail "relay did not build. Install its wheel or npm package in an earlier step, which needs no Go"
}

# The log quotes the agent and its tools, and the runner would obey a line of theirs that looks like a command.
resume=relay-$RANDOM$RANDOM$RANDOM$RANDOM
echo "::stop-commands::$resume"
exec 2>&1 # one stream, so that no line overtakes that one
trap finish EXIT

split_args
[ -z "$given" ] || use_given_file
cd -- "$folder" 2>/dev/null || fail "the input working-directory is not a folder in the workspace: $folder"
add_project_commands
# On PATH, since an agent may start `relay mcp`.
PATH=$scratch/bin:$PATH
command -v relay >/dev/null || build_with_go
[[ $(relay grade --help) = *--markdown* ]] ||
  fail "$(command -v relay) is another program, too old, or for another platform: give a file as the input relay"

started=true
relay grade --markdown "$markdown" --html "$html" --junit "$junit" ${words[@]+"${words[@]}"}
