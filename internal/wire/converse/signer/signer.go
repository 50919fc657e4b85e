// Package signer signs requests to Bedrock. It stands apart from the API,
// so that a test which imports relay's stub does not link AWS's ways of finding credentials.
package signer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/relay/relay/spec"
)

// AWS implements wire.Signer, with the usual AWS credentials.
type AWS struct{}

// API implements wire.Signer.
func (AWS) API() string { return spec.Converse }

// ownHost matches Bedrock's public hosts and its endpoints in a VPC, and takes out the region.
// That must look like one: anybody can own the bucket bedrock-runtime.s3.amazonaws.com.
var ownHost = regexp.MustCompile(`^(?:vpce-[a-z0-9-]+\.)?bedrock-runtime(?:-fips)?\.([a-z]+(?:-[a-z]+)+-\d+)\.` +
	`(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws)\.?(?::\d+)?$`)

// regionOf returns the region in the name of one of Bedrock's own hosts, or "".
func regionOf(host string) string {
	if parts := ownHost.FindStringSubmatch(strings.ToLower(host)); parts != nil {
		return parts[1]
	}
	return ""
}

// SignsFor implements wire.Signer.
func (AWS) SignsFor(host string) bool { return regionOf(host) != "" }

// awsConfig is the user's. It caches their credentials, and renews those that expire.
var awsConfig = sync.OnceValues(loadConfig)

func loadConfig() (aws.Config, error) { return config.LoadDefaultConfig(context.Background()) }

const giveCredentials = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or give a Bedrock API key"

// Sign implements wire.Signer.
func (AWS) Sign(request *http.Request, body []byte) (secrets []string, err error) {
	settings, err := awsConfig()
	if err != nil {
		return nil, fmt.Errorf("the AWS configuration cannot be read (%w). %s", err, giveCredentials)
	}
	region := cmp.Or(regionOf(request.URL.Host), settings.Region)
	if region == "" {
		return nil, errors.New("the host's name holds no AWS region to sign for. Set AWS_REGION")
	}
	keys, err := settings.Credentials.Retrieve(request.Context())
	if err != nil {
		return nil, fmt.Errorf("there are no AWS credentials to sign with (%w). %s", err, giveCredentials)
	}
	maps.DeleteFunc(request.Header, func(name string, _ []string) bool {
		return strings.EqualFold(name, "Authorization") || strings.HasPrefix(strings.ToLower(name), "x-amz-")
	})
	sum := sha256.Sum256(body)
	err = v4.NewSigner().SignHTTP(request.Context(), keys, request, hex.EncodeToString(sum[:]), "bedrock", region,
		time.Now())
	secrets = []string{keys.AccessKeyID, keys.SecretAccessKey, keys.SessionToken}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" }), err
}
