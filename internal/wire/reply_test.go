package wire_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
)

// A client that has a whole reply reuses its connection, so it must not have it while the handler can still break that.
func TestALargeReplyEndsOnlyWithItsHandler(t *testing.T) {
	body := bytes.Repeat([]byte("x"), 64<<10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		wire.Reply{Status: http.StatusOK, Body: body, Writes: []int{len(body)}}.Write(w)
		panic(http.ErrAbortHandler)
	}))
	defer server.Close()
	response, err := http.Get(server.URL)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	_, err = io.ReadAll(response.Body)
	require.Error(t, err)
}
