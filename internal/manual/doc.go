// Package manual has only tests, which hold the README and docs/ to the product.
//
// The quick ones check each link and anchor, and each command, flag and make target that a page names. The slow one
// follows each guide from top to bottom, in one shell that starts in a scratch clone. The clone's parent folder is
// otherwise empty. A fenced block's first line says what is done with it:
//
//	sh                     It is run, and each command must succeed. The folder and the variables carry over.
//	sh exit=1              The same, but its last command must exit with that status.
//	text                   What the block before it printed, on stdout and stderr. It may begin and end at any line.
//	                       White space may differ, and … stands for any text.
//	python file=agent.py   It is written to that file, whatever its language.
//	diff file=agent.py     The file's lines that are marked " " or "-" become those marked " " or "+". They must
//	                       stand in it once. A line that starts with @@ begins another such change.
//	sh skip=needs-a-model  It is not run, for that reason, and nor is its output checked.
//
// Other blocks are only shown. A port that follows 127.0.0.1 or localhost is replaced by a free one, throughout.
// A background process lasts until the guide ends. To follow one guide:
//
//	go test -tags full ./internal/manual -run 'Guides/gate$' -v
package manual
