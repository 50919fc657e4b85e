package signer

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/converse"
)

var signer wire.Signer = AWS{}

// isolate leaves AWS's SDK no source of credentials but the given variables.
func isolate(t *testing.T, variables map[string]string) {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	empty := filepath.Join(t.TempDir(), "empty")
	require.NoError(t, os.WriteFile(empty, nil, 0o600))
	t.Setenv("AWS_CONFIG_FILE", empty)
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", empty)
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	for name, value := range variables {
		t.Setenv(name, value)
	}
	awsConfig = sync.OnceValues(loadConfig)
}

// requestTo returns a request that is never sent.
func requestTo(t *testing.T, host string) *http.Request {
	address := "https://" + host + "/model/m%3A0/converse"
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, nil)
	require.NoError(t, err)
	return request
}

const bedrockHost = "bedrock-runtime.eu-west-1.amazonaws.com"

func TestSignReplacesAnEarlierSignature(t *testing.T) {
	isolate(t, map[string]string{
		"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "secret", "AWS_REGION": "us-west-2",
	})
	for host, region := range map[string]string{bedrockHost: "eu-west-1", "gateway.example": "us-west-2"} {
		request := requestTo(t, host)
		for _, name := range []string{"Authorization", "X-Amz-Date", "X-Amz-Security-Token", "X-Amz-Content-Sha256"} {
			request.Header.Set(name, "earlier")
		}
		request.Header.Set("X-Amzn-Bedrock-Trace", "kept")
		secrets, err := signer.Sign(request, []byte("body"))
		require.NoError(t, err)
		assert.Equal(t, []string{"id", "secret"}, secrets)

		when, err := time.Parse("20060102T150405Z", request.Header.Get("X-Amz-Date"))
		require.NoError(t, err)
		want, sum := requestTo(t, host), sha256.Sum256([]byte("body"))
		want.Header.Set("X-Amzn-Bedrock-Trace", "kept")
		keys := aws.Credentials{AccessKeyID: "id", SecretAccessKey: "secret"}
		require.NoError(t, v4.NewSigner().SignHTTP(t.Context(), keys,
			want, hex.EncodeToString(sum[:]), "bedrock", region, when))
		assert.Equal(t, want.Header, request.Header)

		key, err := converse.API{}.Key(request.Header)
		assert.Equal(t, "id", key)
		assert.ErrorContains(t, err, "AWS signature")
	}
}

func TestTheConfigurationIsLoadedOnce(t *testing.T) {
	isolate(t, map[string]string{
		"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "secret", "AWS_SESSION_TOKEN": "t",
	})
	for range 2 {
		secrets, err := signer.Sign(requestTo(t, bedrockHost), nil)
		require.NoError(t, err)
		assert.Equal(t, []string{"id", "secret", "t"}, secrets)
		t.Setenv("AWS_ACCESS_KEY_ID", "later")
	}
}

func TestSignSaysWhatIsMissing(t *testing.T) {
	isolate(t, nil)
	_, err := signer.Sign(requestTo(t, bedrockHost), nil)
	assert.ErrorContains(t, err, "Set AWS_ACCESS_KEY_ID")
	_, err = signer.Sign(requestTo(t, "gateway.example"), nil)
	assert.ErrorContains(t, err, "Set AWS_REGION")

	isolate(t, map[string]string{"AWS_PROFILE": "missing"})
	_, err = signer.Sign(requestTo(t, bedrockHost), nil)
	assert.ErrorContains(t, err, "cannot be read")
}

func TestOnlyBedrocksOwnHostsGetASignatureUnasked(t *testing.T) {
	for host, own := range map[string]bool{
		bedrockHost: true, strings.ToUpper(bedrockHost) + ":443": true,
		"bedrock-runtime-fips.us-gov-west-1.amazonaws.com":                true,
		"bedrock-runtime.us-east-1.api.aws":                               true,
		"vpce-01-us-east-1a.bedrock-runtime.us-east-1.vpce.amazonaws.com": true,

		bedrockHost + ".example": false, "my-" + bedrockHost: false, "127.0.0.1": false,
		"bedrock-runtime.s3.amazonaws.com":           false,
		"bedrock-runtime.s3-us-west-2.amazonaws.com": false,
		"bedrock-runtime.s3.us-west-2.amazonaws.com": false,
	} {
		assert.Equal(t, own, signer.SignsFor(host), host)
	}
}
