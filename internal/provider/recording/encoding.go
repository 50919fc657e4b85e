package recording

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/limit"
)

const gzipStart = "\x1f\x8b"

var errInflated = fmt.Errorf("decompressed, it passes the limit of %s for a reply or %s for a recording",
	limit.Size(limit.Reply), limit.Size(limit.Recording))

// decompress undoes gzip or deflate, up to most bytes. It goes by the bytes,
// since recorders often keep the Content-Encoding of a body that they have decoded.
func decompress(data []byte, contentEncoding string, most int) ([]byte, error) {
	var from inflater
	switch contentEncoding = strings.ToLower(contentEncoding); {
	case bytes.HasPrefix(data, []byte(gzipStart)):
		from.Reader, from.err = gzip.NewReader(bytes.NewReader(data))
	case contentEncoding == "", contentEncoding == "identity", utf8.Valid(data):
		return data, nil
	case contentEncoding == "deflate":
		// Some servers leave out the zlib header that HTTP asks for.
		if from.Reader, from.err = zlib.NewReader(bytes.NewReader(data)); errors.Is(from.err, zlib.ErrHeader) {
			from = inflater{Reader: flate.NewReader(bytes.NewReader(data))}
		}
	default:
		return nil, fmt.Errorf("a body is compressed as %.20q, which relay does not read: "+
			"record it again with Accept-Encoding: gzip", contentEncoding)
	}
	return io.ReadAll(limit.Reader(from, most, errInflated))
}

// gunzip returns what a file holds, which may be compressed.
func gunzip(file io.Reader) io.Reader {
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(len(gzipStart)); string(start) != gzipStart {
		return buffered
	}
	var from inflater
	from.Reader, from.err = gzip.NewReader(buffered)
	return limit.Reader(from, limit.Recording, errInflated)
}

// An inflater is a decompressor, or the error of its header. Its errors say that the data is at fault.
type inflater struct {
	io.Reader
	err error
}

func (i inflater) Read(into []byte) (n int, err error) {
	if err = i.err; err == nil {
		if n, err = i.Reader.Read(into); err == nil || err == io.EOF {
			return n, err
		}
	}
	return n, fmt.Errorf("its compressed data is cut or damaged (%w)", err)
}
