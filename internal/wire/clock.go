package wire

import "regexp"

// clock matches a date, a time of day or a Unix time.
var clock = regexp.MustCompile(
	`\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AaPp][Mm]\b)?|\b1\d{9}(\d{3})?(\.\d+)?\b`)

// WithoutClock returns text with every date and time replaced by one mark.
func WithoutClock(text string) string {
	if !mayHoldClock(text) {
		return text
	}
	return clock.ReplaceAllLiteralString(text, "⏱")
}

// mayHoldClock is much quicker than the pattern, which every message of every request meets.
func mayHoldClock(text string) bool {
	digits := 0
	for _, b := range []byte(text) {
		if digits > 0 && (b == ':' || b == '-') || digits >= 9 {
			return true
		} else if digits++; b < '0' || b > '9' {
			digits = 0
		}
	}
	return false
}

// SameButForClock reports whether two texts differ at most in the dates and times that they hold.
func SameButForClock(a, b string) bool { return a == b || WithoutClock(a) == WithoutClock(b) }

// changing matches what a text may hold that differs from one time to the next: a time, a count or an id.
var changing = regexp.MustCompile(`[\pL\d]*\d[\pL\d]*( ?[AaPp][Mm]\b)?`)

// Steady returns a text with all that may change from one time to the next replaced by one mark.
func Steady(text string) string { return changing.ReplaceAllLiteralString(text, "0") }
