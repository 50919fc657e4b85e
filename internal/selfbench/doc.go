// Package selfbench holds relay's speed targets as benchmarks. Each does a fixed
// amount of work and reports ratios from that one run, so run each once:
//
//	go test -run '^$' -bench . -benchtime 1x -timeout 1h ./internal/selfbench
//
// RELAY_AIMOCK may name the cli.js of @copilotkit/aimock, to be measured beside the stub.
// README.md has the targets and their figures. The tests here count bytes, and never time.
package selfbench
