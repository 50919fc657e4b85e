package loccount

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In shape, x is a line of code and a dot is any other.
var cases = []struct {
	name, src, shape string
	tokens           int
}{
	{"empty.go", "", "", 0},
	{"blank.js", "\n \t\n", "..", 0},
	{"comments.go", "// a\n/* b\nc */ x\ny /* d\n*/\n", "..xx.", 2},
	{"semicolons.go", "a++; b()\nreturn\n", "xx", 7},
	{"string.go", "a = \"/*\\\"\"\nb\n", "xx", 4},
	{"rune.go", "'\"' /*\n\" */\n", "x.", 1},
	{"raw.go", "a = `\n// b\n \t\n/*\n`\nc", "xx.xxx", 4},
	{"raw-crlf.go", "`\r\n\r\n\r\n\r\n`\r\n// a\r\n", "x...x.", 1},
	{"directive.go", "//line a.go:100\na\n/*line b.go:1:1*/\nb\n", ".x.x", 2},
	{"bom.go", "\ufeff// a\nb", ".x", 1},
	{"shebang.go", "#!/usr/bin/env gorun\npackage a", ".x", 2},
	{"open-raw.go", "`a\n\n// b", "x.x", 1},
	{"open-comment.go", "a /*\nb", "x.", 1},
	{"open-string.go", "\"a\n// b\nc", "x.x", 2},
	{"latin1.go", "// caf\xe9\na", ".x", 1},
	{"UPPER.GO", "a", "x", 1},

	{"comments.js", "// a\n/*/ b\nc */ x\ny /* d\n*/\n", "..xx.", 2},
	{"strings.cjs", "'/*\\'' + \"/*\"\na", "xx", 4},
	{"continued.js", "'a\\\r\n// b'\r\n// c\r\n", "xx.", 1},
	{"template.mjs", "`\n// a\n  \n\\` \\${ /*\n`\n// b", "xx.xx.", 1},
	{"substitution.js", "`${\n// a\n/* } */\n{b}\n}\n// c\n`", "x..xxxx", 5},
	{"nested.ts", "`${`${\n// a\nb}\n// c\n`}\n// d\n`\n// e", "x.xxxxx.", 5},
	{"regexp.js", "a = /[/*]\\/*/gu\nb", "xx", 4},
	{"numbers.js", "1.5e-3 + .5 + 0xe+1 + 1_000n + 1..a", "x", 13},
	{"punctuators.mts", "a >>>= b?.c ?? [...d] === e?.5:1", "x", 16},
	{"names.cts", "this.#a = $é_1", "x", 5},
	{"minified.js", "static#a", "x", 2},
	{"shebang.mjs", "\ufeff#!/usr/bin/env node\r\na", ".x", 1},
	{"unicode-space.js", "\u00a0\ufeff\n// a\u2028b", ".x", 1},
	{"open-template.js", "`a\n\n// b\\", "x.x", 1},
	{"open-regexp.js", "/[a\\\n// b\nc", "x.x", 2},
	{"open-string.js", "'a\n// b\nc", "x.x", 2},
	{"unbalanced.js", "}])\n// a", "x.", 3},

	{"comments.py", "# a\nb # c\n\f\n  # '\n", ".x..", 1},
	{"stub.pyi", "def f() -> int: ...", "x", 8},
	{"shebang.py", "\ufeff#!/usr/bin/env python\r\n'''a'''\r\nb", "..x", 1},
	{"hash.py", "a = '#' + \"\\\"#\" + b", "x", 7},
	{"assigned.py", "a = '''\n# b\n \n'' \\''' \"\"\"\n'''\n# c", "xx.xx.", 3},
	{"passed.py", "f(\n'''a\nb'''\n)", "xxxx", 4},
	{"empty-strings.py", "a = '' + \"\" + ''''''\n# b", "x.", 7},
	{"raw.py", `a = r'\'#' + R"\\" + b`, "x", 7},
	{"keyword-before-string.py", "a if'{'else'{'", "x", 5},
	{"continued-string.py", "a = 'b\\\r\n# c'\r\n# d\r\n", "xx.", 3},
	{"continued.py", "a = b or\\\n'c'\nd = 1\\\r\n\\\r\n+ 2", "xxx.x", 10},
	{"numbers.py", "1.5e-3j + .5 + 0xE+1 + 1_000 + 1..real + 1if a else 2", "x", 19},
	{"punctuators.py", "a //= (b := c ** -d) != é_1 @ e", "x", 14},
	{"unbalanced.py", ")]}\n'a'", "x.", 3},

	{
		"docstrings.py", "'''a\n\nb'''\nclass C:\n  r\"d\"\n  async def e():\n    # f\n    U'''g\n    ''' # h\n",
		"...x.x...", 9,
	},
	{"attribute-docstring.py", "a = 1\n'''b\nc'''", "x..", 3},
	{"docstring-in-parts.py", "('a' # b\n'c')\n'd' \\\n'e'", "....", 0},
	{"docstring-after-header.py", "def f(a: 'b') -> 'c': '''d\ne'''", "x.", 10},
	{"docstring-before-semicolon.py", "'''a\n'''; b; '''\nc'''", ".x.", 3},
	{"annotation.py", "a: '''\nb'''", "xx", 3},
	{"lambda.py", "if a: lambda: '''\nb'''", "xx", 6},
	{"string-in-use.py", "'''a\n'''.b\n'c' % d\n'e',\n('f')()\n['g']\n()", "xxxxxxx", 18},
	{"no-docstrings.py", "b'a'\nf'b'\nt'c'\n'd' f'e'", "xxxx", 5},

	{"fields.py", `f"a{b}c{d!r}#{e=}"`, "x", 10},
	{"braces.py", `f"{{#{a}}}{{" + b`, "x", 5},
	{"nested-quotes.py", `f"{a["#"] + f"{"}"}"}" + b`, "x", 12},
	{"spec.py", `t"{a:#x}{b:'>#{c}.{d}f}{{#" + e`, "x", 11},
	{"spec-like-walrus.py", `f"{a:=#5}{(b:=1)}{c[1:]}{ {d:e} }{g!=h}"`, "x", 25},
	{"field-with-comments.py", "f'''\n# a\n{\n# b '''\nc\n}'''\n# d", "xxx.xx.", 3},
	{"field-over-lines.py", "f'{\n# a\n'b'\n}'\n'c'", "x.xx.", 3},
	{"field-in-brackets.py", "(f'{a}',\n'b'\n)\n'c'", "xxx.", 7},
	{"named-escape.py", `f"\N{NUMBER SIGN}" + rf"\N{a}" + f"\\N{b}"`, "x", 9},
	{"escaped-brace.py", `rf"\{a}\{{\"" + b`, "x", 5},
}

func TestCount(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			file, err := Count(c.name, []byte(c.src))
			require.NoError(t, err)
			assert.Equal(t, c.shape, shapeOf(file))
			assert.Equal(t, strings.Count(c.shape, "x"), file.Code)
			assert.Equal(t, c.tokens, file.Tokens)
		})
	}
}

func TestSlashDependsOnWhatCameBefore(t *testing.T) {
	// A regular expression here hides the comment's opening; a division does not.
	lastLineIsCode := func(before string) bool {
		file, err := Count("a.ts", []byte(before+" /[/*]/\nz"))
		require.NoError(t, err)
		return file.Lines[len(file.Lines)-1].Code
	}
	for _, before := range []string{
		"", "a =", "f(", "[a,", "a ? b :", "a =>", "!", "return", "typeof", "await", "case", "...typeof",
		"if (a) b; else", "if (f(a))", "while (a)", "for await (a of b)", "for (a of", "export default",
		"{}", "if (a) {}", "function f() {}", "async function f() {}", "class A {}", "a: {}",
		"switch (a) { case 1: {}", "a = () => {}\n", "function f(): void {}", "function f(): A<B<C>> {}",
		"export default function () {}", "a\n++", "a\n!", "`${", "a = /* b */", "break\n",
	} {
		assert.True(t, lastLineIsCode(before), "a regular expression follows %q", before)
	}
	for _, before := range []string{
		"a", "1", "1.", "'a'", "`${a}`", "/a/", "f(a)", "a[0]", "a++", "a--", "a!", "this", "of", "a\n",
		"a.return", "a?.typeof", "a.\n in", "this.#in", "a.if(b)", "if (a) (b)", "a = {}", "a ? b : {}",
		"a = {b: {}", "return {}", "`${{}", "a = function () {}", "a = async function () {}",
		"a = class extends B {}", "a /* b */",
	} {
		assert.False(t, lastLineIsCode(before), "a division follows %q", before)
	}
}

func TestLinesHoldCommentsAndTokens(t *testing.T) {
	src := "f(\"// a\") //  b \r\n/// c\r\n/* // d */\r\n`\r\n// e\r\n` // f"
	want := []Line{{true, 4, "b"}, {false, 0, "c"}, {}, {true, 1, ""}, {true, 0, ""}, {true, 0, "f"}}
	for _, name := range []string{"a.go", "a.js"} {
		file, err := Count(name, []byte(src))
		require.NoError(t, err)
		assert.Equal(t, File{Name: name, Code: 4, Tokens: 5, Lines: want}, file)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"a.rb", "a", ".go, .js, .mjs, .cjs, .ts, .mts, .cts, .py and .pyi"},
		{"a.tsx", "<a/>", "supported extensions"},
		{"Makefile", "a", "supported extensions"},
		{"a.go", "\x7fELF\x00", "binary"},
		{"a.ts", "\x47\x11\xff\x10", "binary"},
	} {
		_, err := Count(c.name, []byte(c.src))
		assert.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, c.name)
	}
}

func FuzzCount(f *testing.F) {
	for _, c := range cases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		for _, name := range []string{"a.go", "a.ts", "a.py"} {
			file, err := Count(name, []byte(src))
			if err != nil {
				require.Regexp(t, `binary|a\.py: the string .* is not closed`, err.Error())
				continue
			}
			i := 0
			for text := range strings.Lines(strings.TrimPrefix(src, "\ufeff")) {
				line := file.Lines[i]
				require.False(t, line.Code && strings.TrimSpace(text) == "", "a blank line is code")
				require.False(t, line.Tokens > 0 && !line.Code, "a line with tokens is not code")
				i++
			}
			require.Len(t, file.Lines, i)

			if !strings.Contains(src, "\r") {
				windows, err := Count(name, []byte(strings.ReplaceAll(src, "\n", "\r\n")))
				require.NoError(t, err)
				require.Equal(t, file, windows, "CRLF changed the count")
			}
		}
	})
}

func shapeOf(file File) string {
	shape := []byte(strings.Repeat(".", len(file.Lines)))
	for i, line := range file.Lines {
		if line.Code {
			shape[i] = 'x'
		}
	}
	return string(shape)
}
