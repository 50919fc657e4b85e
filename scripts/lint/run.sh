#!/usr/bin/env bash
# Lints and type-checks the named languages, or all: go, js, python. The paths must be built.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD lint=$PWD/scripts/lint
PATH=$lint/node_modules/.bin:$PATH

install_npm_tools() {
  [ "$lint/node_modules/.package-lock.json" -nt "$lint/package-lock.json" ] ||
    npm ci --prefix "$lint" --ignore-scripts --no-audit --no-fund
}

lint_go() {
  # A cached finding names its checkout, so in a shared cache another checkout's would lose its nolint comment.
  export GOLANGCI_LINT_CACHE=$root/bin/lint-cache
  go mod tidy -diff
  golangci-lint run --build-tags full,live,soak
  for module in framework/*/go.mod framework/plumbing/go/go.mod; do (
    cd "$(dirname "$module")"
    # With -trimpath, the linter reuses what `make paths` compiled.
    GOFLAGS="$(go env GOFLAGS) -trimpath"
    export GOFLAGS
    if [ "$module" = framework/fantasy/go.mod ]; then
      # A linter cannot read a newer Go than the one that built it.
      GOTOOLCHAIN=go$(sed -n 's/^go //p' go.mod) \
        go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run
    else
      golangci-lint run
    fi
  ) done
}

lint_js() {
  install_npm_tools
  biome ci --config-path "$lint/biome-config.json" .
  tsc --project "$lint"
  # Biome wraps neither comments nor texts. Of a path, only its counted files may have longer ones.
  git ls-files '*.mjs' '*.ts' '*.sh' |
    grep -E '^(examples|gateway|internal|packaging|scripts|framework/plumbing)/|/path\.mjs$' |
    xargs awk '{ gsub(/\t/, "    ") } length > 120 { print FILENAME ":" FNR ": over 120 columns"; failed = 1 }
      END { exit failed }'
}

lint_python() {
  install_npm_tools
  ruff check --config "$lint/ruff.toml"
  ruff format --check --config "$lint/ruff.toml"
  pyright --project "$lint" framework/plumbing/python
  # Each path, and each example, is checked against its own packages.
  for requirements in framework/*/requirements.txt; do
    path=$(dirname "$requirements")
    case $path in
      */openai-agents-py) example=(examples/python examples/refunds) ;;
      */langchain-py) example=(examples/langchain) ;;
      */pydantic-ai) example=(examples/pydantic-ai) ;;
      *) example=() ;;
    esac
    pyright --project "$lint" --pythonpath "$path/.venv/bin/python" "$path" ${example[@]+"${example[@]}"}
  done
}

[ $# -gt 0 ] || set -- go js python
for language in "$@"; do "lint_$language"; done
