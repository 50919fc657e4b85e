package tools

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Calculate evaluates + - * / % ** and parentheses exactly.
//
// Precedence and % are Python's: -2**2 is -4, 2**3**2 is 512, and a remainder
// takes the divisor's sign, so -7 % 3 is 2. A fractional exponent gives an exact
// real root or an error. A result with no finite decimal form says that it is rounded.
func Calculate(expression string) (string, error) {
	if len(expression) > MaxExpressionBytes {
		return "", fmt.Errorf("the expression is too long: the limit is %d bytes; split it into steps",
			MaxExpressionBytes)
	}
	if strings.TrimSpace(expression) == "" {
		return "", errors.New("the expression is empty; send one such as (2 + 3) * 4")
	}
	p := parser{input: expression, rest: expression}
	value, err := p.sum()
	if err != nil {
		return "", err
	}
	if p.skipSpace(); p.rest != "" {
		return "", p.unexpected("an operator")
	}
	return formatNumber(value), nil
}

// A parser evaluates as it descends.
type parser struct {
	input, rest string
	depth       int
	workBits    int
}

func (p *parser) sum() (*big.Rat, error)     { return p.chain(p.product, "+", "-") }
func (p *parser) product() (*big.Rat, error) { return p.chain(p.signed, "*", "/", "%") }

// chain reads operands that are joined by left-associative operators.
func (p *parser) chain(operand func() (*big.Rat, error), operators ...string) (*big.Rat, error) {
	left, err := operand()
	for err == nil {
		operator := p.take(operators...)
		if operator == "" {
			return left, nil
		}
		left, err = p.combine(left, operator, operand)
	}
	return nil, err
}

// signed lies on every route of recursion, so it alone watches the depth.
func (p *parser) signed() (*big.Rat, error) {
	if p.depth > MaxNesting {
		return nil, fmt.Errorf("the expression is nested too deeply: the limit is %d levels", MaxNesting)
	}
	p.depth++
	defer func() { p.depth-- }()

	if sign := p.take("+", "-"); sign != "" {
		return p.combine(new(big.Rat), sign, p.signed)
	}
	base, err := p.atom()
	if err != nil || p.take("**") == "" {
		return base, err
	}
	return p.combine(base, "**", p.signed)
}

var numberPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?`)

func (p *parser) atom() (*big.Rat, error) {
	if p.take("(") != "" {
		value, err := p.sum()
		if err == nil && p.take(")") == "" {
			return nil, p.unexpected(`an operator or ")"`)
		}
		return value, err
	}
	match := numberPattern.FindStringSubmatch(p.rest)
	if match == nil {
		return nil, p.unexpected(`a number or "("`)
	}
	p.rest = p.rest[len(match[0]):]
	return parseNumber(match[1], match[2])
}

// combine reads the right operand and applies operator.
func (p *parser) combine(left *big.Rat, operator string, operand func() (*big.Rat, error)) (*big.Rat, error) {
	right, err := operand()
	if err != nil {
		return nil, err
	}
	if p.workBits += bitSize(left) + bitSize(right); p.workBits > MaxWorkBits {
		return nil, errors.New("the expression has too many steps on very large numbers; split it up")
	}
	return apply(left, operator, right)
}

// take consumes and returns the first of symbols that comes next, or "".
func (p *parser) take(symbols ...string) string {
	p.skipSpace()
	for _, symbol := range symbols {
		if rest, found := strings.CutPrefix(p.rest, symbol); found {
			p.rest = rest
			return symbol
		}
	}
	return ""
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

func (p *parser) unexpected(wanted string) error {
	if p.rest == "" {
		return fmt.Errorf("the expression ends where %s should come", wanted)
	}
	found, _ := utf8.DecodeRuneInString(p.rest)
	hint := "use only numbers, + - * / % ** and parentheses"
	switch found {
	case '^':
		hint = "write a power with **"
	case ',':
		hint = "write numbers without commas, and add them with +"
	}
	position := utf8.RuneCountInString(strings.TrimSuffix(p.input, p.rest)) + 1
	return fmt.Errorf("found %q at character %d, where %s should come; %s", string(found), position, wanted, hint)
}
