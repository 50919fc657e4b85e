package converse

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// A frame of AWS's event stream is a prelude, headers, a payload and a checksum of all that.
// The prelude holds the frame's length, that of the headers, and a checksum of the two.
const (
	preludeBytes  = 12
	checksumBytes = 4
	maxFrameBytes = 16 << 20
)

// readFrame returns io.EOF only if the stream ends between two frames.
func readFrame(stream io.Reader) (headers map[string]string, payload []byte, err error) {
	frame := make([]byte, preludeBytes)
	if _, err := io.ReadFull(stream, frame); err != nil {
		return nil, nil, err
	}
	length, headersLength := int64(binary.BigEndian.Uint32(frame)), int64(binary.BigEndian.Uint32(frame[4:]))
	if !endsInItsChecksum(frame) {
		return nil, nil, fmt.Errorf("a frame's prelude fails its checksum: %q", frame)
	}
	if length > maxFrameBytes || length < preludeBytes+headersLength+checksumBytes {
		return nil, nil, fmt.Errorf("a frame claims %d bytes, of which %d are headers", length, headersLength)
	}
	frame = append(frame, make([]byte, length-preludeBytes)...)
	if _, err := io.ReadFull(stream, frame[preludeBytes:]); errors.Is(err, io.EOF) {
		return nil, nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return nil, nil, err
	}
	if !endsInItsChecksum(frame) {
		return nil, nil, errors.New("a frame fails its checksum")
	}
	inner := frame[preludeBytes : length-checksumBytes]
	headers, err = readHeaders(inner[:headersLength])
	return headers, inner[headersLength:], err
}

func endsInItsChecksum(data []byte) bool {
	end := len(data) - checksumBytes
	return crc32.ChecksumIEEE(data[:end]) == binary.BigEndian.Uint32(data[end:])
}

// valueBytes is the size of a header's value, by its type. Bytes and strings say their own.
var valueBytes = [...]int{0, 0, 1, 2, 4, 8, ownSize, ownSize, 8, 16}

const ownSize = -1

var errHeaders = errors.New("a frame's headers are malformed")

// readHeaders reads for each header the length of its name, the name, a type and a value.
func readHeaders(data []byte) (map[string]string, error) {
	headers := map[string]string{}
	for len(data) > 0 {
		typeAt := 1 + int(data[0])
		if typeAt >= len(data) || int(data[typeAt]) >= len(valueBytes) {
			return nil, errHeaders
		}
		name, size, rest := data[1:typeAt], valueBytes[data[typeAt]], data[typeAt+1:]
		if size == ownSize && len(rest) >= 2 {
			size, rest = int(binary.BigEndian.Uint16(rest)), rest[2:]
		}
		if size == ownSize || size > len(rest) {
			return nil, errHeaders
		}
		headers[string(name)], data = string(rest[:size]), rest[size:]
	}
	return headers, nil
}
