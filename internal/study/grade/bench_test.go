package grade_test

import (
	"net"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
)

// BenchmarkGrade grades the LangChain example with one start for each scenario, as a service, and with Quick.
// All leave out the stalls.
func BenchmarkGrade(b *testing.B) {
	const python, example = "../../../framework/langchain-py/.venv/bin/python", "../../../examples/langchain/"
	if _, err := os.Stat(python); err != nil {
		b.Skip("it needs `make paths ONLY=langchain-py`")
	}
	b.Setenv("LANGSMITH_TRACING", "false")
	stub, address := freeAddress(b), freeAddress(b)
	_, port, _ := net.SplitHostPort(address)
	service := exec.CommandContext(b.Context(), python, "-B", example+"service.py")
	service.Env = []string{"PORT=" + port, "OPENAI_BASE_URL=http://" + stub + "/v1", "OPENAI_API_KEY=dummy"}
	require.NoError(b, service.Start())
	b.Cleanup(func() { _ = service.Wait() })
	require.Eventually(b, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, time.Minute, 100*time.Millisecond)

	starts := grade.Options{
		Command: []string{python, example + "agent.py"}, Timeout: grade.DefaultTimeout, Jobs: 1, FailOn: record.Silent,
		SkipAdvisory: true, Calls: []grade.Call{twoCalls[0], call(grade.Works, "get_season")},
		Scenarios: slices.DeleteFunc(scenario.Catalogue(), stalls),
	}
	served, quick := starts, starts
	served.Listen = stub
	served.Command = []string{"curl", "-sS", "--fail-with-body", "-d", "What should I wear in Paris?", address}
	quick.Quick = true
	seconds := func(name string, o grade.Options) float64 {
		began := time.Now()
		result, err := grade.Run(b.Context(), o)
		require.NoError(b, err)
		b.Logf("%s: %.1f s, %v", name, time.Since(began).Seconds(), result.Counts)
		return time.Since(began).Seconds()
	}
	for b.Loop() {
		whole := seconds("starts", starts)
		b.ReportMetric(whole/seconds("service", served), "x-service")
		b.ReportMetric(whole/seconds("quick", quick), "x-quick")
	}
}
