package tools

import "time"

// The calculator's limits.
const (
	// MaxExpressionBytes is the longest expression.
	MaxExpressionBytes = 10_000
	// MaxDigits is the most digits in a numerator or denominator, at any step.
	MaxDigits = 5_000
	// MaxWorkBits bounds the summed size of all operands, and so the time.
	MaxWorkBits = 2_000_000
	// MaxNesting is the deepest nesting of parentheses, signs and exponents.
	MaxNesting = 100
	// MaxRoot is the largest denominator of a fractional exponent.
	MaxRoot = 100
	// RoundedPlaces is how many decimals a rounded result shows after any leading zeros.
	RoundedPlaces = 20
)

// The limits of live_fetch.
const (
	// FetchTimeout covers a whole fetch, with its redirects and body.
	FetchTimeout = 10 * time.Second
	// MaxBodyBytes caps a body after decompression.
	MaxBodyBytes = 1 << 20
	// MaxRedirects is the most redirects that are followed.
	MaxRedirects = 5
	// MaxTextChars is the most characters of a page that the model gets.
	MaxTextChars = 16_000
)
