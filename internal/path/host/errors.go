package host

import (
	"cmp"
	"reflect"
	"strings"
)

// describe returns an error's text, with any cause that the text leaves out,
// and the innermost type in its chain that is more than a wrapper or a string.
func describe(err error) (text, class string) {
	for ; err != nil; err = cause(err) {
		if own := err.Error(); text == "" {
			text = own
		} else if !strings.Contains(text, own) {
			text += ": " + own
		}
		t := reflect.TypeOf(err)
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		switch t.PkgPath() {
		case "", "fmt", "errors", "github.com/pkg/errors":
		default:
			class = t.String()
		}
	}
	class = cmp.Or(class, "error")
	// An empty text would read as success.
	return cmp.Or(text, class), class
}

// cause follows the last of several, where "%w: %w" puts the detail.
func cause(err error) error {
	switch err := err.(type) { //nolint:errorlint // it walks the chain itself
	case interface{ Unwrap() error }:
		return err.Unwrap()
	case interface{ Unwrap() []error }:
		if all := err.Unwrap(); len(all) > 0 {
			return all[len(all)-1]
		}
	}
	return nil
}
