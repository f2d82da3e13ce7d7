package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// forgeRead is a command that only reads. It is routine as long as it stays on a known forge.
func forgeRead(c *Call) {
	for _, filter := range c.Values("-q --jq") {
		if filter.Unknown || forgeFilterReadsEnvironment(filter.Text) {
			c.Opaque("its --jq filter may print the environment")
		} else if len(c.Values("-q --jq")) == 1 && !strings.HasSuffix(c.Kind(), " api") && forgeFilterPicksNumber(filter.Text) {
			c.printNumber()
		}
	}
	host := forgeForeignHost(c)
	if host != "" {
		c.Note(action.Fetch, host, "")
		return
	}
	c.Note(action.Fetch, "", "reads from the forge")
	c.Routine = c.Kind()
}

// forgeFilterReadsEnvironment looks for env and $ENV, other than as the name of a field.
func forgeFilterReadsEnvironment(filter string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ReplaceAll(filter, ".", " ."), func(r rune) bool {
		return r != '.' && r != '_' && (r|0x20 < 'a' || r|0x20 > 'z')
	}), func(name string) bool { return name == "env" || name == "ENV" })
}

// forgeFilterPicksNumber reports whether filter is a plain path to the number of a run, job or issue.
func forgeFilterPicksNumber(filter string) bool {
	return listed(".databaseId .number", strings.TrimPrefix(strings.TrimPrefix(filter, ".jobs[0]"), ".[0]"))
}

// forgeForeignHost returns a host that the command names, other than the public forges and those of
// the project's remotes. The client would send its token there.
func forgeForeignHost(c *Call) string {
	hosts := Texts(c.Values("--hostname"))
	repos := c.Values("-R --repo")
	if strings.HasPrefix(c.Kind(), c.Name+" repo ") {
		repos = append(repos, c.Operands...)
	}
	for _, repo := range repos {
		first, _, _ := strings.Cut(repo.Text, "/")
		switch {
		case repo.Unknown && !strings.Contains(repo.Prefix, "/"):
			return repo.Text
		case strings.Contains(repo.Text, ":"):
			hosts = append(hosts, forgeHostOf(repo.Text))
		case strings.Contains(first, "."), c.Name == "gh" && strings.Count(repo.Text, "/") > 1:
			hosts = append(hosts, first)
		}
	}
	for _, operand := range c.Operands {
		start := operand.start()
		switch {
		case strings.HasPrefix(c.Kind(), "gh search"):
		case operand.Unknown && strings.Contains(operand.Prefix, ":") && strings.Count(operand.Prefix, "/") < 3:
			return operand.Text
		case strings.Contains(start, "://"):
			hosts = append(hosts, forgeHostOf(operand.Text))
		case operand.Unknown && operand.Sample == "" && !strings.Contains(start, "/"):
			return operand.Text
		}
	}
	for _, host := range hosts {
		known := listed("github.com api.github.com gitlab.com", host)
		for _, url := range c.Project.Remotes() {
			known = known || host == forgeHostOf(url)
		}
		if !known {
			return host
		}
	}
	return ""
}

// forgeHostOf returns the host of a URL, or of an address such as git@example.com:team/app.
func forgeHostOf(url string) string {
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	url = url[:strings.IndexAny(url+"/", `/?#\`)]
	host, _, _ := strings.Cut(url[strings.LastIndexByte(url, '@')+1:], ":")
	return strings.ToLower(host)
}

// forgeAPI is routine for a GET, and for a GraphQL query that changes nothing.
func forgeAPI(c *Call) {
	if len(c.Operands) != 1 {
		c.Opaque("it needs one endpoint")
		return
	}
	endpoint, fields := c.Operands[0], c.Values("-f --raw-field -F --field --form")
	sendsFile := c.Has("--input")
	for _, field := range c.Values("-F --field --form") {
		name, value, _ := strings.Cut(field.start(), "=")
		if file, isFile := strings.CutPrefix(value, "@"); isFile || field.Unknown && value == "" {
			sendsFile = true
			if field.Unknown {
				c.Touch(action.Read, field.after(len(name)))
			} else {
				c.Touch(action.Read, Word{Text: file})
			}
		}
	}
	method := "GET"
	if given, ok := c.Value("-X --method"); ok {
		method = strings.ToUpper(given.Text)
	} else if len(fields) > 0 || sendsFile {
		method = "POST"
	}
	reads := listed("GET HEAD", method)
	if endpoint.Is("graphql /graphql") {
		reads = listed("GET POST", method) && !slices.ContainsFunc(fields, func(field Word) bool {
			name, _, named := strings.Cut(field.start(), "=")
			return !named || name == "query" && (field.Unknown || strings.Contains(field.Text, "mutation"))
		})
	}
	for _, header := range c.Values("-H --header") {
		name, _, _ := strings.Cut(header.start(), ":")
		reads = reads && listed("accept content-type x-github-api-version", strings.ToLower(name))
	}
	switch {
	case !reads || sendsFile:
		c.Note(action.Send, endpoint.Text, "sends a "+method+" request to the forge's API")
	case c.Name == "glab" && forgeNamesSecrets(strings.Join(Texts(c.Words), " ")):
		c.Note(action.Change, endpoint.Text, "may print the project's CI secrets")
	default:
		forgeRead(c)
	}
}

// forgeNamesSecrets reports whether a request to GitLab asks for something that holds secrets in clear.
func forgeNamesSecrets(request string) bool {
	request = strings.ToLower(request)
	return slices.ContainsFunc([]string{"variables", "secure_files", "triggers", "terraform", "token", "hooks", "integrations"},
		func(word string) bool { return strings.Contains(request, word) })
}

// forgeAuth reads the login, and may print its token.
func forgeAuth(c *Call) {
	if !c.Has("-t --show-token") && strings.HasSuffix(c.Kind(), " status") {
		forgeRead(c)
		return
	}
	store := "/.config/gh/hosts.yml"
	if c.Name == "glab" {
		store = "/.config/glab-cli/config.yml"
	}
	c.Add(action.Effect{Op: action.Read, Path: action.Path{Name: c.Project.Home() + store}, Note: "prints the login token"})
}

// forgeUpload sends the files that its operands name. A release's come after its tag.
func forgeUpload(c *Call) {
	files := c.Operands
	if strings.Contains(c.Kind(), " release ") && len(files) > 0 {
		files = files[1:]
	}
	for _, file := range files {
		if !file.Unknown {
			file.Text, _, _ = strings.Cut(file.Text, "#")
		}
		c.Touch(action.Read, file)
	}
}

// forgeDownload writes files whose names the forge chooses.
func forgeDownload(c *Call) {
	if c.Has("-O --output") {
		return
	}
	dir, given := c.Value("-D --dir")
	if !given {
		dir = here()
	}
	c.TouchTree(action.Replace, &action.Tree{}, dir)
}

func forgeClone(c *Call) {
	operands := c.Operands
	if c.Dashes >= 0 {
		operands = operands[:c.Dashes]
	}
	gitClones(c, operands)
}

func forgeCheckout(c *Call) {
	gitChecksOut(c)
	gitChange(c, "checks out someone's proposed changes")
	if c.Has("-f --force") {
		gitEffect(c, action.Discard, action.LosesUncommitted, "resets the local branch to the proposed changes")
	}
}
