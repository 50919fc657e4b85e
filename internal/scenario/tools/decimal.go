package tools

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
)

// parseNumber checks the exponent first, because big.Rat would expand it in full.
func parseNumber(digits, exponent string) (*big.Rat, error) {
	scale, err := strconv.Atoi(cmp.Or(exponent, "0"))
	if err != nil || scale > MaxDigits || scale < -MaxDigits {
		return nil, errTooLarge
	}
	value, ok := new(big.Rat).SetString(digits + "e" + strconv.Itoa(scale))
	if !ok {
		return nil, fmt.Errorf("%.40q is not a number", digits)
	}
	return bounded(value)
}

// shortFractionBits is the size up to which a fraction helps more than it distracts.
const shortFractionBits = 128

func formatNumber(x *big.Rat) string {
	if places, exact := x.FloatPrec(); exact && places <= MaxDigits {
		return x.FloatString(places)
	}
	rounded := x.FloatString(leadingZeros(x) + RoundedPlaces)
	if bitSize(x) > shortFractionBits {
		return rounded + " (rounded)"
	}
	return fmt.Sprintf("%s (rounded; exactly %s)", rounded, x)
}

// leadingZeros counts the zeros between the point and a small number's first digit.
func leadingZeros(x *big.Rat) int {
	inverse := new(big.Int).Quo(x.Denom(), x.Num())
	return len(inverse.Abs(inverse).String()) - 1
}
