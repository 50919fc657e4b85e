package selfbench

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/provider/recording"
)

// BenchmarkRecording sends the same requests of 50 KB through two proxies in turn, one of which records them.
func BenchmarkRecording(b *testing.B) {
	const exchanges, part = 2000, 100
	provider, _ := startServer(b, self(b), "replaying")
	file := filepath.Join(b.TempDir(), "traffic.json")
	command := []string{
		"sh", "-c", `exec "$@" 2>/dev/null`, "sh", testenv.Relay(b), "stub", "--upstream", "http://" + provider + "/v1",
	}
	plain, _ := startServer(b, command...)
	recorded, _ := startServer(b, append(command, "--record", file)...)
	client := &http.Client{Transport: &http.Transport{}}
	defer client.CloseIdleConnections()

	spent := map[string][]time.Duration{
		plain: make([]time.Duration, exchanges/part), recorded: make([]time.Duration, exchanges/part),
	}
	for i := range exchanges {
		body := fmt.Appendf(nil, `{"model":"m","messages":[{"role":"user","content":"%d %s"}]}`,
			i, strings.Repeat(`A line of a \"file\" that a tool has read, 50 long.\n`, 950))
		for address, parts := range spent {
			began := time.Now()
			response, err := post(b.Context(), client, "http://"+address, body)
			require.NoError(b, err)
			_, err = io.Copy(io.Discard, response.Body)
			require.NoError(b, err)
			require.NoError(b, response.Body.Close())
			parts[i/part] += time.Since(began)
		}
	}
	saved, err := recording.ReadFile(file, recording.Options{})
	require.NoError(b, err)
	require.Len(b, saved.Exchanges, exchanges)
	last := exchanges/part - 1
	report(b, float64(spent[recorded][last])/float64(spent[recorded][0]), "x-first")
	report(b, float64(spent[recorded][last])/float64(spent[plain][last]), "x-unrecorded")
	report(b, float64(spent[recorded][last].Microseconds())/part/1000, "ms")
}
