package gemini

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"slices"
)

// signature returns the one for a reply. It holds its own checksum, so that a demand can check it from a request
// alone. Like a real one, it is no UTF-8, is padded, and differs between the two alphabets of base64.
func signature(reply int) string {
	return base64.StdEncoding.EncodeToString(sealed([]byte{0xfb, 0xff, 0xfe, byte(reply)}))
}

const payloadSize = 4

func sealed(payload []byte) []byte {
	sum := sha256.Sum256(payload)
	return slices.Concat(payload, sum[:18])
}

// waivers are what Google takes in place of a signature, for a call that its model did not make.
var waivers = []string{"skip_thought_signature_validator", "context_engineering_is_the_way_to_go"}

// isSound reports whether a signature is one of the stub's, or a waiver, which may itself be in base64.
func isSound(signature string) bool {
	data, err := decodeBytes(signature)
	return err == nil && (len(data) > payloadSize && bytes.Equal(data, sealed(data[:payloadSize])) ||
		slices.ContainsFunc(waivers, func(waiver string) bool {
			plain, _ := decodeBytes(waiver) // each is valid base64 as it stands
			return string(data) == waiver || bytes.Equal(data, plain)
		}))
}
