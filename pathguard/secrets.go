package pathguard

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// IsSecretName reports whether a path's name alone marks it as a file of keys or credentials.
func IsSecretName(name string) bool { return isSecretFile(strings.ToLower(name)) }

// isSecretFile reports whether a folded path names a file of keys or credentials.
func isSecretFile(folded string) bool {
	dir, base := path.Split(folded)
	extension := path.Ext(base)
	stem := base[:len(base)-len(extension)]
	switch base {
	case ".netrc", "_netrc", ".pgpass", ".my.cnf", ".git-credentials", ".pypirc", ".htpasswd", ".vault-token", ".s3cfg",
		".boto", ".dockercfg", ".dev.vars", ".flaskenv", ".secret", ".vault_pass", "kubeconfig", ".credentials.json":
		return true
	}
	switch {
	case strings.HasPrefix(base, ".env"):
		rest := base[len(".env"):]
		return (rest == "" || strings.ContainsAny(rest[:1], ".-_~")) && !isExample(base) && !isSourceCode(extension)
	case strings.HasPrefix(base, "id_"):
		for kind := range strings.FieldsSeq("id_rsa id_dsa id_ecdsa id_ed25519") {
			if strings.HasPrefix(base, kind) {
				return extension != ".pub" && !isSourceCode(extension)
			}
		}
	}
	switch extension {
	case ".env", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".keytab", ".tfstate", ".kubeconfig", ".ovpn":
		return !isExample(base)
	case ".backup":
		return strings.HasSuffix(stem, ".tfstate")
	case "", ".json", ".yml", ".yaml", ".toml", ".ini", ".xml", ".csv", ".txt", ".conf", ".cfg", ".properties", ".tfvars":
		return (namesCredentials(stem) || strings.HasSuffix(dir, "/secrets/")) && !isExample(base)
	default:
		return false
	}
}

func namesCredentials(stem string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(stem, "."), ".")
	return first == "secret" || first == "secrets" || strings.HasSuffix(first, "credentials") ||
		strings.HasPrefix(first, "client_secret") || first == "service-account-key" || first == "serviceaccountkey" ||
		strings.HasSuffix(first, "_accesskeys") || first == "rootkey"
}

func isExample(base string) bool {
	for word := range strings.FieldsFuncSeq(base, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if listed("example examples sample template tmpl tpl dist defaults schema", word) {
			return true
		}
	}
	return false
}

func isSourceCode(extension string) bool {
	return listed(".go .ts .js .mjs .cjs .py .rb .rs .c .h .java .md", extension)
}

// maxSniff is the size past which a file that may hold a secret is taken to hold one.
const maxSniff = 1 << 20

// holdsSecret looks into the files that hold credentials in some projects, and none in most.
func holdsSecret(folded, realPath string) bool {
	var holds func(text string) bool
	ifAbsent := false
	switch base := path.Base(folded); {
	case strings.HasSuffix(base, ".pem"):
		ifAbsent, holds = true, func(text string) bool {
			return !strings.Contains(text, "-----begin") || strings.Contains(text, "private key")
		}
	case base == ".npmrc" || base == ".yarnrc.yml" || base == ".envrc" || strings.HasSuffix(base, ".tfvars"):
		holds = setsCredential
	case base == "service-account.json" || base == "service_account.json":
		ifAbsent, holds = true, func(text string) bool { return strings.Contains(text, "private_key") }
	case strings.HasSuffix(strings.TrimSuffix(base, ".json"), "key"), strings.Contains(base, "adminsdk") && strings.HasSuffix(base, ".json"):
		holds = func(text string) bool {
			return strings.Contains(text, "private key-----") || strings.Contains(text, `"private_key"`)
		}
	case base == "token.json" || base == "auth.json":
		holds = func(text string) bool {
			return strings.Contains(text, `_token"`) || strings.Contains(text, `-oauth"`) || strings.Contains(text, `"http-basic"`) || strings.Contains(text, `"auths"`)
		}
	case base == "config" && strings.Contains(folded, "/.git/"):
		holds = func(text string) bool { return HasURLCredential(text) || strings.Contains(text, "extraheader") }
	default:
		return false
	}
	text, err := ReadFile(realPath, maxSniff)
	if err != nil {
		return ifAbsent || !errors.Is(err, fs.ErrNotExist)
	}
	return holds(strings.ToLower(string(text)))
}

// setsCredential reports whether some line gives a literal value to a name such as _authToken.
func setsCredential(text string) bool {
	for line := range strings.Lines(text) {
		for word := range strings.FieldsSeq("token secret passw _auth authident key") {
			_, after, found := strings.Cut(line, word)
			if at := strings.IndexAny(after, "=:"); found && at >= 0 {
				if value := strings.Trim(after[at+1:], " \t\r\n\"'"); value != "" && value[0] != '$' {
					return true
				}
			}
		}
	}
	return HasURLCredential(text)
}

// HasURLCredential reports whether text holds a URL with a password, or with a user name that is
// long enough to be a token.
func HasURLCredential(text string) bool {
	for {
		_, after, found := strings.Cut(text, "://")
		if !found {
			return false
		}
		authority := after
		if end := strings.IndexAny(after, "/ \t\r\n"); end >= 0 {
			authority = after[:end]
		}
		if at := strings.LastIndexByte(authority, '@'); at >= 20 || at > 0 && strings.Contains(authority[:at], ":") {
			return true
		}
		text = after
	}
}
