package endpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/wire"
)

// signs reports whether requests without a key are signed. A signature carries the user's session token,
// so it goes only to the provider's own host, or to one that the user gave with its preset.
func (e *Endpoint) signs(api wire.API) bool {
	return e.Signer != nil && e.Signer.API() == api.Info().Name && e.key == "" && e.headers.Get(authorization) == "" &&
		(e.preset.Signs || e.Signer.SignsFor(e.base.Hostname()))
}

var errUnsigned = errors.New("relay cannot sign the request")

// sign reads a request's body, of which the signature holds a hash, and puts it back.
func sign(signer wire.Signer, request *http.Request) (secrets []string, err error) {
	var body []byte
	if request.Body != nil {
		body, err = io.ReadAll(http.MaxBytesReader(nil, request.Body, limit.Request))
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	if err == nil {
		secrets, err = signer.Sign(request, body)
	}
	if err != nil {
		return secrets, fmt.Errorf("%w: %w", errUnsigned, err)
	}
	return secrets, nil
}
