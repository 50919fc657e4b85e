package loccount

import (
	"slices"
	"strings"
)

// pyHeaders open the statements whose colon may have another statement after it.
var pyHeaders = strings.Fields("async class def elif else except finally for if try while with")

// scanPython books every token and comment, except statements that are only a string.
func scanPython(src string, out *ledger) error {
	tokens, err := splitPython(src)
	if err != nil {
		return err
	}
	for len(tokens) > 0 {
		statement := tokens[:pyStatementLength(tokens)]
		tokens = tokens[len(statement):]
		isDoc := isOnlyString(statement)
		for _, token := range statement {
			switch {
			case token.kind == pyComment:
				out.comment(token.start, token.text)
			case token.kind == pyLineEnd, isDoc && token.text != ";":
			default:
				out.token(token.start, token.start+len(token.text))
			}
		}
	}
	return nil
}

// pyStatementLength measures the first statement, or the header of a compound one, with the token that ends it.
func pyStatementLength(tokens []pyToken) int {
	isHeader := slices.Contains(pyHeaders, tokens[0].text)
	for i, token := range tokens {
		if token.kind == pyLineEnd || !token.nested && (token.text == ";" || token.text == ":" && isHeader) {
			return i + 1
		}
	}
	return len(tokens)
}

// isOnlyString accepts what Python accepts as a docstring: plain strings side by side, perhaps in parentheses.
func isOnlyString(statement []pyToken) bool {
	found := false
	for _, token := range statement {
		switch {
		case token.kind == pyPlainString:
			found = true
		case token.kind == pyComment, token.kind == pyLineEnd, token.text == ";":
		case token.text == "(" && !found, token.text == ")" && found:
		default:
			return false
		}
	}
	return found
}
