package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

// contact records a request to each of urls. One that carries data, or may change something, is a Send.
func (c *Call) contact(urls []Word, method string, hasData bool) {
	op, note := action.Fetch, ""
	if method = strings.ToUpper(method); method != "" && !listed("GET HEAD OPTIONS", method) {
		op, note = action.Send, "sends a "+method+" request"
	} else if hasData {
		op = action.Send
	}
	for _, url := range urls {
		if name, local := strings.CutPrefix(url.Text, "file://"); local {
			c.Touch(action.Read, Word{Text: name, Unknown: url.Unknown})
		}
		c.Note(op, url.Text, note)
	}
	if len(urls) == 0 {
		c.Opaque("it names no address")
	}
}

// output records that the program writes to each of files, of which - is its standard output.
func (c *Call) output(files ...Word) {
	c.Touch(action.Replace, slices.DeleteFunc(slices.Clone(files), func(file Word) bool { return file.Is("-") })...)
}

// download records a file in dir that is named after the end of url.
func (c *Call) download(dir, url Word) {
	address, _, _ := strings.Cut(url.Text, "?")
	file := Word{Text: path.Base(address), Unknown: url.Unknown}
	if dir.Text != "" {
		file = inside(dir, file)
	}
	c.Touch(action.Replace, file)
}

func curl(c *Call) {
	const dataFlags = "-d -F -T --data --data-ascii --data-binary --data-raw --data-urlencode --form --form-string --json --upload-file"
	urls := append(c.Values("--url"), c.Operands...)
	method, _ := c.Value("-X --request")
	c.contact(urls, method.Text, c.Has(dataFlags))

	c.Touch(action.Read, c.Values("-T --upload-file")...)
	for _, option := range c.Options {
		text := option.Value.Text
		switch {
		case listed("-F --form", option.Name):
			_, text, _ = strings.Cut(strings.Replace(text, "=<", "=@", 1), "=")
			text, _, _ = strings.Cut(text, ";")
		case listed("--data-urlencode --url-query", option.Name) && !strings.Contains(text, "="):
			text = text[max(strings.IndexByte(text, '@'), 0):]
		case !listed("-d -H --data --data-ascii --data-binary --header --json", option.Name):
			continue
		}
		if name, isFile := strings.CutPrefix(text, "@"); isFile {
			c.Touch(action.Read, Word{Text: name, Unknown: option.Value.Unknown})
		}
	}

	dir, hasDir := c.Value("--output-dir")
	for _, file := range c.Values("-o --output") {
		if hasDir {
			file = Word{Text: dir.Text + "/" + file.Text, Unknown: dir.Unknown || file.Unknown}
		}
		c.output(file)
	}
	c.output(c.Values("-D --dump-header --trace --trace-ascii")...)
	if c.Has("-O --remote-name --remote-name-all") {
		for _, url := range urls {
			c.download(dir, url)
		}
	}
}

func wget(c *Call) {
	method, _ := c.Value("--method")
	c.contact(c.Operands, method.Text, c.Has("--body-data --body-file --post-data --post-file"))
	if file, given := c.Value("-O --output-document"); given {
		c.output(file)
	} else if !c.Has("--spider") {
		dir, _ := c.Value("-P --directory-prefix")
		for _, url := range c.Operands {
			c.download(dir, url)
		}
	}
}

func httpie(c *Call) {
	args, method := c.Operands, ""
	if len(args) > 1 && listed("GET HEAD OPTIONS POST PUT PATCH DELETE", strings.ToUpper(args[0].Text)) {
		method, args = args[0].Text, args[1:]
	}
	urls := args[:min(1, len(args))]
	c.contact(urls, method, len(args) > 1 || c.Stdin.Present)
	for _, item := range args[len(urls):] {
		if key, name, found := strings.Cut(item.Text, "@"); found && !strings.ContainsAny(strings.TrimRight(key, ":="), ":=") {
			c.Touch(action.Read, Word{Text: name, Unknown: item.Unknown})
		}
	}
}
