package mask

import "strings"

// secrecy is how sure it is that a value is a credential.
type secrecy int

const (
	public   secrecy = iota
	doubtful         // hidden unless it reads as plain words
	certain
)

// secrecyOf judges a value by the name of its variable, field, header or option.
func secrecyOf(name string) secrecy {
	const longestName = 64
	if len(name) < 3 || len(name) > longestName {
		return public
	}
	level, terms := public, 0
	var buffer [longestName]byte
	for start := 0; start < len(name); {
		if !isLetter(name[start]) {
			start++
			continue
		}
		end := termEnd(name, start)
		term := buffer[:end-start]
		for i := range term {
			term[i] = name[start+i] | ('a' - 'A')
		}
		level = weigh(level, string(term), terms == 0)
		start = end
		terms++
	}
	return level
}

// termEnd finds the end of one term of a name in snake, kebab or camel case.
func termEnd(name string, start int) int {
	end := span(name, start, isUpper)
	if end-start > 1 && end < len(name) && isLower(name[end]) {
		return end - 1
	}
	return span(name, end, isLower)
}

// weigh returns the secrecy of a name, given that of the terms before its next one.
func weigh(before secrecy, term string, first bool) secrecy {
	switch term {
	case "passphrase", "apikey", "authorization", "cookie", "sshpass", "dbpass", "storepass", "keypass",
		"accesskey", "secretkey", "privatekey", "identified":
		return certain
	case "secret", "pass", "pwd", "key", "credential", "credentials", "creds", "auth":
		if first {
			return doubtful
		}
		return certain
	case "bearer", "sig", "signature", "pat", "pw", "secrets", "keys", "passwords":
		return max(before, doubtful)
	case "file", "path", "dir", "name", "id", "ids", "arn", "ref", "env", "var", "url", "uri", "endpoint", "host", "server",
		"type", "mode", "method", "count", "length", "limit", "size", "ttl", "stdin", "sock", "user", "username", "prefix",
		"command", "cmd", "helper", "program", "script", "process", "provider", "store", "checking", "authentication":
		return public // it says something about a secret, and is not one
	}
	for _, ending := range [...]string{"password", "passwd", "token", "secret"} {
		if strings.HasSuffix(term, ending) {
			return certain
		}
	}
	return before
}

// passwordFlagOf returns the short option with which a program, or its subcommand, takes a password.
func passwordFlagOf(program string) string {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump":
		return attachedPassword
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore":
		return "-p"
	case "redis-cli", "valkey-cli":
		return "-a"
	case "sqlcmd", "zip", "unzip":
		return "-P"
	case "ldapsearch", "ldapadd", "ldapmodify", "ldapdelete":
		return "-w"
	case "secret": // gh secret set
		return "--body"
	case "curl":
		return userAndPassword
	default:
		return ""
	}
}

const (
	attachedPassword = "-pPASSWORD" // a word after a bare -p is a database
	userAndPassword  = "-u"
)

// passwordOption hides the argument of the option text[start:end], if that takes a password.
func (m *masker) passwordOption(start, end int) (next int, ok bool) {
	option := m.text[start:end]
	switch m.passwordFlag {
	case attachedPassword:
		if strings.HasPrefix(option, "-p") {
			return max(end, m.value(start+len("-p"), certain)), true
		}
	case userAndPassword:
		attached := strings.HasPrefix(option, "-u") && strings.HasPrefix(m.text[end:], ":")
		if attached || option == "--user" || option == "--proxy-user" || option[len(option)-1] == 'u' && option[1] != '-' {
			user := span(m.text, end, func(c byte) bool { return isOneOf(c, ` ="'`) })
			colon := span(m.text, user, func(c byte) bool { return isWordByte(c) || isOneOf(c, ".@+${}") })
			if strings.HasPrefix(m.text[colon:], ":") && isNameByte(m.text[colon-1]) {
				if from, to := vendorToken(m.text, user, colon); from < to {
					m.hide(from, to)
				}
				return m.hideValue(colon+1, m.bareEnd(colon+1), certain), true
			}
		}
	case option:
		m.passwordFlag = "" // a later -p belongs to the command that sshpass runs
		return m.value(span(m.text, end, isBlank), certain), true
	}
	return 0, false
}

// named hides the value that follows the name text[start:end], and returns where to go on.
func (m *masker) named(start, end int, level secrecy) int {
	name := m.text[start:end]
	closed := span(m.text, end, func(c byte) bool { return isOneOf(c, `\"']`) })
	sign := span(m.text, closed, isBlank)
	signEnd := span(m.text, sign, func(c byte) bool { return isOneOf(c, "=:") })
	if strings.HasPrefix(m.text[sign:], "=>") {
		signEnd++
	}
	at := span(m.text, signEnd, isBlank)

	switch {
	case m.text[sign:signEnd] == "=" && sign == end:
		if m.expands(name) {
			return m.variable(signEnd)
		}
		return m.value(signEnd, level)
	case strings.HasPrefix(m.text[sign:], "://"), strings.HasPrefix(m.text[sign:], "::"):
		return end
	case sign < signEnd:
		if start > 0 && m.text[start-1] == '{' && m.text[sign] == ':' && m.expands(name) {
			return end // ${NAME:-default}
		}
		if afterScheme := skipScheme(m.text, at); afterScheme > at {
			return m.value(afterScheme, level)
		}
		return m.setting(name, at, level)
	case closed != end || sign == end:
		return end
	case name[0] == '-':
		return m.value(at, level)
	default:
		return m.mention(name, at, end)
	}
}

// setting hides the value of "name: value" or "name = value". Unquoted, that may also be prose or code.
func (m *masker) setting(name string, at int, level secrecy) int {
	if strings.EqualFold(name, "cookie") {
		return m.cookies(at)
	}
	if quoteAt(m.text, at) != "" {
		return m.value(at, level)
	}
	end := m.bareEnd(at)
	value := m.text[at:end]
	isCode := strings.HasPrefix(m.text[end:], "(") || strings.Contains(value, "[") ||
		strings.Contains(value, ".") && !some(value, isDigit)
	if isCode {
		return at
	}
	if isPlain(value) && len(value) < len("password") {
		level = doubtful
	}
	return m.hideValue(at, end, level)
}

// mention hides what follows a name with no sign between them, as in "the password is hunter22"
// or "Bearer abc123", if it cannot be taken for the next word of a sentence or a command.
func (m *masker) mention(name string, at, nameEnd int) int {
	if strings.HasPrefix(m.text[at:], "is ") {
		at += len("is ")
	} else if strings.EqualFold(name, "secret") || strings.EqualFold(name, "key") {
		return nameEnd // what follows is its name: kubectl delete secret db-2
	}
	at += len(quoteAt(m.text, at))
	end := m.bareEnd(at)
	value := m.text[at:end]
	telling := some(value, isDigit) && some(value, isLetter) || strings.EqualFold(name, "bearer") && len(value) > 2*shortestSecret
	if len(value) < shortestSecret || !telling || strings.Contains(value, "=") && !strings.HasSuffix(value, "=") {
		return nameEnd
	}
	return m.hideValue(at, end, certain)
}

// nearbyWords is how far a value may be from its name, as in "the password for staging is …".
const nearbyWords = 5

// nearbyValue hides the word text[start:end] if it is mixed as a password is, and is not part of a
// path, a host, a variable or a call. That finds a value in prose, markup or code of any syntax.
func (m *masker) nearbyValue(start, end int) (next int, ok bool) {
	m.nearby--
	if strings.HasSuffix(m.text[:start], ":") && m.text[start] == '-' {
		start++ // ${NAME:-default}
	}
	word := m.text[start:end]
	if strings.HasPrefix(word, "--") && word != "--value" || strings.HasSuffix(m.text[:start], "[") && word == "masked" {
		m.nearby = 0
	}
	if len(word) < shortestSecret || word[0] == '-' || !isMixed(word) {
		return 0, false
	}
	end = span(m.text, end, func(c byte) bool { return isWordByte(c) || isOneOf(c, "!#%^+") })
	goesOn := end+1 < len(m.text) && isOneOf(m.text[end], "/.(=@") && m.text[end+1] > ' '
	if goesOn || start > 0 && isOneOf(m.text[start-1], "/.$@{") {
		return 0, false
	}
	m.nearby = 0
	m.hide(start, end)
	return end, true
}

// feedsPassword reports whether the command that text ends is piped to one that reads a password.
func feedsPassword(text string) bool {
	const longestPipeline = 512
	text = text[:min(len(text), longestPipeline)]
	_, reader, _ := strings.Cut(text[:span(text, 0, func(c byte) bool { return !isOneOf(c, ";&\n") })], "|")
	return strings.Contains(reader, "sudo -S") || strings.Contains(reader, "--password-stdin") || strings.Contains(reader, "--with-token")
}

// cookies hides the value of each "name=value" in a list that starts at at.
func (m *masker) cookies(at int) int {
	at += len(quoteAt(m.text, at))
	for {
		sign := span(m.text, at, func(c byte) bool { return isWordByte(c) || c == '.' })
		if !strings.HasPrefix(m.text[sign:], "=") {
			return m.hideValue(at, m.bareEnd(at), doubtful)
		}
		end := m.hideValue(sign+1, m.bareEnd(sign+1), doubtful)
		if !strings.HasPrefix(m.text[end:], "; ") {
			return end
		}
		at = end + len("; ")
		if next := span(m.text, at, isWordByte); !strings.HasPrefix(m.text[next:], "=") {
			return end
		}
	}
}

// skipScheme steps over the first word of an Authorization header's value.
func skipScheme(text string, at int) int {
	end := span(text, at, isLetter)
	for _, scheme := range [...]string{"Bearer", "Basic", "Token", "ApiKey", "Bot"} {
		if strings.EqualFold(text[at:end], scheme) && strings.HasPrefix(text[end:], " ") {
			return end + 1
		}
	}
	return at
}

// userInfo hides the password in the URL whose authority starts at at. The host stays visible.
func (m *masker) userInfo(at int) int {
	authority := m.text[at:span(m.text, at, func(c byte) bool { return c > ' ' && !isOneOf(c, `/?#\"'<>`) })]
	end := strings.LastIndexByte(authority, '@')
	if user, port, _ := strings.Cut(authority, ":"); end < 0 && all(user, isWordByte) && some(port, isLetter) && all(port, isWordByte) {
		// No port has letters, so this is a password with a / or # that should have been escaped.
		const longestAuthority = 256
		rest := m.text[at:min(len(m.text), at+longestAuthority)]
		authority = rest[:span(rest, 0, func(c byte) bool { return c > ' ' && !isOneOf(c, operators+`"'`) })]
		end = strings.IndexByte(authority, '@')
	}
	if end < 0 {
		return at
	}
	user, _, hasPassword := strings.Cut(authority[:end], ":")
	const longestUser = 19
	if len(user) > longestUser && all(user, isWordByte) {
		m.hide(at, at+len(user))
	}
	if !hasPassword {
		return at + len(user)
	}
	return m.hideValue(at+len(user)+1, at+end, certain)
}
