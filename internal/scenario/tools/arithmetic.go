package tools

import (
	"errors"
	"fmt"
	"math/big"
)

var (
	errDivisionByZero = errors.New("division by zero")
	errTooLarge       = fmt.Errorf("a number is too large: it would need more than %d digits", MaxDigits)
	errNoExactRoot    = fmt.Errorf("this fractional exponent has no exact result: only exact real roots "+
		"up to degree %d work, such as 9 ** 0.5 or 8 ** (1/3)", MaxRoot)

	// tooLarge is the first number with more than MaxDigits digits.
	tooLarge = powerOfTen(MaxDigits)
)

func apply(x *big.Rat, operator string, y *big.Rat) (*big.Rat, error) {
	if y.Sign() == 0 && (operator == "/" || operator == "%") {
		return nil, errDivisionByZero
	}
	z := new(big.Rat)
	switch operator {
	case "+":
		z.Add(x, y)
	case "-":
		z.Sub(x, y)
	case "*":
		z.Mul(x, y)
	case "/":
		z.Quo(x, y)
	case "%":
		z.Quo(x, y)
		// Div floors here, because a denominator is positive.
		z.SetInt(new(big.Int).Div(z.Num(), z.Denom()))
		z.Sub(x, z.Mul(z, y))
	case "**":
		return power(x, y)
	}
	return bounded(z)
}

func bounded(x *big.Rat) (*big.Rat, error) {
	if x.Num().CmpAbs(tooLarge) >= 0 || x.Denom().Cmp(tooLarge) >= 0 {
		return nil, errTooLarge
	}
	return x, nil
}

func power(base, exponent *big.Rat) (*big.Rat, error) {
	numerator, err := wholePower(base.Num(), exponent)
	if err != nil {
		return nil, err
	}
	denominator, err := wholePower(base.Denom(), exponent)
	if err != nil {
		return nil, err
	}
	if exponent.Sign() < 0 {
		numerator, denominator = denominator, numerator
	}
	if denominator.Sign() == 0 {
		return nil, errDivisionByZero
	}
	return bounded(new(big.Rat).SetFrac(numerator, denominator))
}

// wholePower raises x to the exponent's magnitude. It refuses a huge result
// before computing it.
func wholePower(x *big.Int, exponent *big.Rat) (*big.Int, error) {
	root, exact := exactRoot(x, exponent.Denom())
	if !exact {
		return nil, errNoExactRoot
	}
	times := new(big.Int).Abs(exponent.Num())
	leastBits := new(big.Int).Mul(times, big.NewInt(int64(root.BitLen()-1)))
	if leastBits.Cmp(big.NewInt(int64(tooLarge.BitLen()))) > 0 {
		return nil, errTooLarge
	}
	return new(big.Int).Exp(root, times, nil), nil
}

func exactRoot(x, degree *big.Int) (root *big.Int, exact bool) {
	if degree.Cmp(big.NewInt(MaxRoot)) > 0 || x.Sign() < 0 && degree.Bit(0) == 0 {
		return nil, false
	}
	n := int(degree.Int64())
	if n == 1 || x.Sign() == 0 {
		return x, true
	}
	// Newton's method falls from an overestimate to the root's floor.
	magnitude, lesser := new(big.Int).Abs(x), big.NewInt(int64(n-1))
	root = new(big.Int).Lsh(big.NewInt(1), uint((x.BitLen()+n-1)/n))
	for {
		next := new(big.Int).Quo(magnitude, new(big.Int).Exp(root, lesser, nil))
		next.Add(next, new(big.Int).Mul(root, lesser)).Quo(next, degree)
		if next.Cmp(root) >= 0 {
			break
		}
		root = next
	}
	if x.Sign() < 0 {
		root.Neg(root)
	}
	return root, new(big.Int).Exp(root, degree, nil).Cmp(x) == 0
}

func bitSize(x *big.Rat) int { return x.Num().BitLen() + x.Denom().BitLen() }

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }
