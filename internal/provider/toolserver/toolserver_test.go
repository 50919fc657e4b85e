package toolserver_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/provider/toolserver"
)

func TestAForeignOriginIsRefused(t *testing.T) {
	for origin, refused := range map[string]bool{
		"": false, "http://localhost:6274": false, "https://site.test": true,
		"http://localhost.site.test": true, "null": true,
	} {
		for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
			request := httptest.NewRequest(method, "http://127.0.0.1/mcp",
				strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`))
			reply := httptest.NewRecorder()
			if origin != "" {
				request.Header.Set("Origin", origin)
			}
			toolserver.New(nil, nil, func() {}).ServeHTTP(reply, request)
			assert.Equal(t, refused, reply.Code == http.StatusForbidden, "%s from %q", method, origin)
		}
	}
}
