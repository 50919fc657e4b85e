package main

// htmlFlags save a result as one self-contained page.
type htmlFlags struct {
	File string `name:"html" placeholder:"FILE" help:"Also write the result as one self-contained web page."`
}

func (f htmlFlags) output() output { return output{f.File, webPage} }
