package tools

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var results = map[string]string{
	"1873 * 42":        "78666",
	" 2 +\n3 * 4 ":     "14",
	"(2 + 3) * 4":      "20",
	"10 - 3 - 2":       "5",
	"8 / 4 / 2":        "1",
	"0.1 + 0.2":        "0.3",
	"010 + .5 + 1.":    "11.5",
	"1.5e3 + 25E-2":    "1500.25",
	"2 ** 100":         "1267650600228229401496703205376",
	"-2**2":            "-4",
	"(-2)**3":          "-8",
	"2**3**2":          "512",
	"2**-2*3":          "0.75",
	"(-2)**-3":         "-0.125",
	"1 - -+-1":         "0",
	"0**0":             "1",
	"0**1e99":          "0",
	"(-1)**(1e99+1)":   "-1",
	"2.25**0.5":        "1.5",
	"(-8)**(-2/3)":     "0.25",
	"-7 % 3":           "2",
	"7 % -3":           "-2",
	"5.5 % 2":          "1.5",
	"1/3*3":            "1",
	"-2/3":             "-0.66666666666666666667 (rounded; exactly -2/3)",
	"1/3000":           "0.00033333333333333333333 (rounded; exactly 1/3000)",
	"1e-40/3":          "0." + strings.Repeat("0", 40) + strings.Repeat("3", RoundedPlaces) + " (rounded)",
	"10**4999":         "1" + strings.Repeat("0", MaxDigits-1),
	nested(MaxNesting): "1",
}

var refusals = map[string]string{
	" ":             "empty",
	"1/0":           "division by zero",
	"1 % (2-2)":     "division by zero",
	"0**-1":         "division by zero",
	"9**9**9":       "too large",
	"0.5**1e99":     "too large",
	"10**5000":      "too large",
	"1e999999999":   "too large",
	"1e-999999999":  "too large",
	"1e4000*1e4000": "too large",
	"2**0.5":        "no exact result",
	"(-4)**0.5":     "no exact result",
	"2**1e-99":      "no exact result",
	"2^3":           "write a power with **",
	"1,000":         "without commas",
	"2 × 3":         `found "×" at character 3`,
	"sqrt(4)":       "use only numbers",
	"0x10":          `found "x"`,
	"1 2":           "where an operator should come",
	"1 +":           "ends where a number",
	"(1":            `")" should come`,

	"1e" + strings.Repeat("9", 30):                "too large",
	strings.Repeat("9", MaxDigits+1):              "too large",
	strings.Repeat("1+", MaxExpressionBytes):      "too long",
	"(1e4000/7**4000)" + strings.Repeat("*1", 99): "too many steps",
	nested(MaxNesting + 1):                        "nested too deeply",
	strings.Repeat("-", 999) + "1":                "nested too deeply",
	strings.Repeat("1**", 999) + "1":              "nested too deeply",
}

func nested(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }

func TestCalculate(t *testing.T) {
	for expression, want := range results {
		got, err := Calculate(expression)
		assert.NoError(t, err, "%.40s", expression)
		assert.Equal(t, want, got, "%.40s", expression)
	}
}

func TestCalculateRefuses(t *testing.T) {
	for expression, want := range refusals {
		_, err := Calculate(expression)
		assert.ErrorContains(t, err, want, "%.40s", expression)
	}
}

func TestRootUndoesPower(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		base, degree := 2+random.Int64N(1e12), 2+random.IntN(MaxRoot-1)
		got, err := Calculate(fmt.Sprintf("(%d**%d) ** (1/%[2]d)", base, degree))
		require.NoError(t, err)
		require.Equal(t, fmt.Sprint(base), got)

		_, err = Calculate(fmt.Sprintf("(%d**%d - 1) ** (1/%[2]d)", base, degree))
		require.ErrorIs(t, err, errNoExactRoot)
	}
}

func FuzzCalculate(f *testing.F) {
	for _, table := range []map[string]string{results, refusals} {
		for expression := range table {
			f.Add(expression)
		}
	}
	f.Fuzz(func(t *testing.T, expression string) {
		result, err := Calculate(expression)
		if err != nil {
			require.Less(t, len(err.Error()), 200, "an error should be short")
			return
		}
		number, _, rounded := strings.Cut(result, " (rounded")
		_, isNumber := new(big.Rat).SetString(number)
		require.True(t, isNumber, result)
		if !rounded && len(result) < MaxDigits {
			again, err := Calculate(result)
			require.NoError(t, err)
			require.Equal(t, result, again, "an exact result should read back as itself")
		}
	})
}
