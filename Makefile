# `make help` lists the targets.

VERSION    ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS    := -X github.com/relay/relay/internal/base/version.release=$(VERSION)
BINDIR     ?= $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)
PLATFORMS  ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZTIME   ?= 30s
SELECTED   := $(addprefix --path ,$(ONLY))

.PHONY: build help paths install test test-slow test-all check generate record golden upgrade lint verify live live-local \
	record-gateways bench soak dist clean

build: ## Build bin/relay
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/relay

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1:/p' Makefile | awk -F: '{printf "%-17s%s\n", $$1, $$2}'

paths: build ## Build the standalone paths whose runtime is present (ONLY=strands for one)
	bin/relay paths --build $(SELECTED)

install: build ## Install relay and the standalone paths (BINDIR=DIR for another folder)
	bin/relay paths --install '$(BINDIR)' $(SELECTED)
	install bin/relay '$(BINDIR)/relay'

# Go's test cache cannot see a change in a standalone path, hence -count=1.
test: $(if $(ONLY),paths) ## Run the quick tests, which need only Go (ONLY=strands plays that path alone)
	$(if $(ONLY),RELAY_PATHS='$(ONLY)' go test -count=1 $(TESTFLAGS) .,go test $(TESTFLAGS) ./...)

test-slow: paths ## Test every standalone path, the page in Chromium, the mutants through grade, and for races
	scripts/test-slow.sh $(TESTFLAGS)

test-all: test test-slow ## Run the quick tests and the slow ones

check: ## Test the tools and the line counter, with no model
	go test ./internal/scenario/tools ./loccount ./internal/path/lines

generate: ## Rewrite the README's table, the findings and the other generated files
	go run ./internal/generate

record: paths ## Play every path, replace results.jsonl, and generate
	bin/relay matrix --api all --json > bin/matrix.json
	go run ./internal/generate record bin/matrix.json

record-gateways: ## Play LiteLLM and Portkey, replace their results, and generate (GATEWAY=portkey for one)
	for install in gateway/$(or $(GATEWAY),*)/install.sh; do $$install || exit; done
	go run ./internal/generate gateways $(GATEWAY)

golden: paths ## Rewrite the golden files from what the tests see
	go test -count=1 -timeout 30m -tags full -skip 'Matrix|Remedies|Quickstarts' . -update
	go test -count=1 -run 'Bytes|OfASeed' ./stubprovider ./internal/study/hunt -update
	go test -count=1 -timeout 30m -tags full -run EveryMutantFails/chat ./internal/judge/mutation -grade-every 1 -update
	go run ./internal/generate

upgrade: ## Move each path to its newest release, and show the cells that changed (ONLY=strands for one)
	scripts/upgrade.sh $(ONLY)

lint: paths ## Run golangci-lint, Biome, tsc, ruff and pyright
	scripts/lint/run.sh

verify: paths ## Run every task through the HTTP API, into relay-evidence.json
	bin/relay verify

live: ## Run the tasks against RELAY_BASE_URL and RELAY_MODEL (RELAY_API=all for every API)
	go test -count=1 -tags live -run Both.*Live -timeout 3h -v .

live-local: build ## Start a small real model on loopback, run the live tests on its APIs, and stop it
	RELAY_API=$${RELAY_API:-chat,responses,messages} RELAY_SETTINGS='{"timeout_ms":600000,"temperature":0}' \
		scripts/with-local-model.sh $(MAKE) live

bench: paths ## Measure every path and relay's own targets, and rewrite docs/findings/cost.md
	scripts/bench.sh

soak: paths ## Repeats, long hunts and fuzzing
	FUZZTIME=$(FUZZTIME) scripts/soak.sh

dist: ## Write archives, wheels and an npm package to dist/ (PLATFORMS=linux/amd64 for one)
	VERSION='$(VERSION)' LDFLAGS='$(LDFLAGS)' scripts/dist.sh $(PLATFORMS)

clean: ## Remove what was built
	rm -rf bin dist scripts/lint/node_modules framework/*/node_modules framework/*/.venv \
		gateway/*/node_modules gateway/*/.venv
