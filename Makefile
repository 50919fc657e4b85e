# `make help` lists the targets.

GO_MODULES := $(patsubst %/go.mod,%,$(wildcard framework/*/go.mod framework/plumbing/go/go.mod))
NEWER_GO   := framework/fantasy
TRIMMED    := GOFLAGS="$$(go env GOFLAGS) -trimpath"
PY_PATHS   := $(patsubst %/requirements.txt,%,$(wildcard framework/*/requirements.txt))
VERSION    ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS    := -X github.com/relay/relay/internal/base/version.release=$(VERSION)
BINDIR     ?= $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)
PLATFORMS  ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZTIME   ?= 30s
SELECTED   := $(addprefix --path ,$(ONLY))

# A cached finding names the checkout that it came from. In a shared cache, another checkout's would lose its nolint comment.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache

.PHONY: build help paths install test check golden upgrade lint verify live live-local bench soak dist clean

build: ## Build bin/relay
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/relay

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{printf "%-12s%s\n", $$1, $$2}'

paths: build ## Build the standalone paths whose runtime is present (ONLY=strands for one)
	bin/relay paths --build $(SELECTED)

install: build ## Install relay and the standalone paths (BINDIR=DIR for another folder)
	bin/relay paths --install '$(BINDIR)' $(SELECTED)
	install bin/relay '$(BINDIR)/relay'

test: paths ## Build everything and run every test (TESTFLAGS=-race for the race detector)
	@# Results are printed in order, so the slowest package goes last.
	@echo "testing every package; the last plays the whole matrix, which takes a few minutes"
	@go test $(TESTFLAGS) -timeout 30m $$(go list ./... | tail -n +2) .
	cd framework/plumbing/go && go test ./...
	if command -v npm >/dev/null; then npm test; fi
	python=framework/handrolled-py/.venv/bin/python; if [ -x $$python ]; then $$python -m unittest discover -s framework/plumbing/python; fi
	@if [ -s bin/left-out.txt ]; then echo "These paths were left out of the tests:"; sed 's/^skipping /  /' bin/left-out.txt; fi

check: ## Test the tools and the line counter, with no model
	go test ./internal/scenario/tools ./loccount ./internal/path/lines

golden: paths ## Rewrite golden/ and what the docs take from the tests
	go test -count=1 -timeout 30m . ./internal/judge/mutation -update

upgrade: ## Move each path to its newest release, and show the cells that changed (ONLY=strands for one)
	scripts/upgrade.sh $(ONLY)

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

lint: paths node_modules ## Run golangci-lint, Biome, tsc, ruff and pyright
	golangci-lint run --build-tags soak
	golangci-lint run --build-tags live .
	@# With -trimpath, the linter reuses what `make paths` compiled.
	for module in $(filter-out $(NEWER_GO),$(GO_MODULES)); do (cd $$module && $(TRIMMED) golangci-lint run) || exit 1; done
	@# A linter cannot read a newer Go than the one that built it.
	cd $(NEWER_GO) && $(TRIMMED) GOTOOLCHAIN=go$$(sed -n 's/^go //p' go.mod) go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run
	npm run lint
	npm run typecheck
	ruff check
	ruff format --check
	npx pyright framework/plumbing/python
	npx pyright --pythonpath framework/openai-agents-py/.venv/bin/python examples/python
	npx pyright --pythonpath framework/langchain-py/.venv/bin/python examples/langchain
	npx pyright --pythonpath framework/pydantic-ai/.venv/bin/python examples/pydantic-ai
	@# Each path is checked against its own packages.
	for path in $(PY_PATHS); do npx pyright --pythonpath $$path/.venv/bin/python $$path || exit 1; done

verify: paths ## Run every task through the HTTP API, into relay-evidence.json
	bin/relay verify

live: ## Run the tasks against RELAY_BASE_URL and RELAY_MODEL (RELAY_API=all for every API)
	go test -count=1 -tags live -run Both.*Live -timeout 3h -v .

live-local: build ## Start a small real model on loopback, run the live tests on every API, and stop it
	RELAY_API=$${RELAY_API:-all} RELAY_SETTINGS='{"timeout_ms":600000,"temperature":0}' scripts/with-local-model.sh $(MAKE) live

bench: paths ## Measure every path and relay's own targets, and rewrite docs/cost.md
	scripts/bench.sh

soak: paths ## Repeats, long hunts and fuzzing
	FUZZTIME=$(FUZZTIME) scripts/soak.sh

dist: ## Write an archive for each platform to dist/
	VERSION='$(VERSION)' LDFLAGS='$(LDFLAGS)' scripts/dist.sh $(PLATFORMS)

clean: ## Remove what was built
	rm -rf bin dist node_modules framework/*/node_modules framework/*/.venv
