package project

import "strings"

// signs are what the words of a statement suggest.
type signs uint32

const (
	deletes signs = 1 << iota
	writes
	reads
	connects
	posts
	executes // starts another program, so its strings may be commands
	standIn  // a mock of the network
	prints
	wholeEnvironment
	startsShell
	discards // loses git work

	// These describe values, and pass from a variable to the statements that use it.
	outside
	secret
	remote
	localData
	above // a path with .. in it
	control

	ofValues = outside | secret | remote | localData | above
)

func isWordByte(c byte) bool {
	return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// signsOfName knows the names that the usual languages' libraries give to things. The qualifier is
// the word before a dot or ::, if there is one, and rest is what follows the word.
func signsOfName(qualifier, word, rest string) signs {
	switch word {
	case "rmSync", "rmdirSync", "unlinkSync", "unlink", "rmtree", "rmdir", "removedirs", "RemoveAll", "remove_dir_all", "remove_dir", "remove_file",
		"remove_all", "rm_rf", "rm_r", "rm_f", "rimraf", "rimrafSync", "emptyDir", "emptyDirSync", "removeSync", "deleteRecursively", "deleteIfExists",
		"deleteDirectory", "removeItem", "REMOVE_RECURSE":
		return deletes
	case "rm", "remove":
		return signsIf(isFileLibrary(qualifier) || qualifier == "" && strings.HasPrefix(rest, "("), deletes)
	case "Remove", "delete", "Delete":
		return signsIf(isFileLibrary(qualifier) || strings.HasPrefix(rest, "()"), deletes)
	case "writeFile", "writeFileSync", "appendFile", "appendFileSync", "createWriteStream", "writeTextFile", "outputFile", "WriteFile", "OpenFile",
		"write_text", "write_bytes", "writeText", "writeString", "copyFile", "copyFileSync", "cpSync", "renameSync", "symlinkSync", "chmodSync",
		"copytree", "copyfile", "WriteAllText", "WriteAllBytes", "AppendAllText", "file_put_contents", "FileWriter", "FileOutputStream", "ofstream",
		"truncateSync", "outDir", "outFile", "outputDir", "distDir", "coverageDirectory", "reportsDirectory", "basetemp":
		return writes
	case "Create", "create", "write", "copy", "copy2", "Copy", "cp", "move", "Move", "mv", "rename", "Rename", "replace", "symlink", "Symlink",
		"chmod", "Chmod", "truncate", "Truncate":
		return signsIf(isFileLibrary(qualifier), writes)
	case "readFile", "readFileSync", "createReadStream", "readTextFile", "ReadFile", "read_text", "read_bytes", "read_to_string", "readText",
		"readString", "readAllBytes", "ReadAllText", "ReadAllBytes", "file_get_contents", "FileReader", "FileInputStream", "ifstream", "open", "fopen",
		"contentsOfFile":
		return reads | localData
	case "Open", "read":
		return signsIf(isFileLibrary(qualifier), reads|localData)
	case "fetch", "axios", "requests", "httpx", "urlopen", "urllib", "reqwest", "ureq", "HTTP", "HttpClient", "HttpRequest", "URLRequest", "curl_init",
		"WebSocket", "Faraday", "NewRequest", "NewRequestWithContext":
		return connects
	case "Get", "get", "request":
		return signsIf(qualifier == "http" || qualifier == "https", connects)
	case "Post", "PostForm", "post_form", "PostAsync", "sendBeacon", "create_connection", "createConnection", "HTTPConnection", "HTTPSConnection",
		"SMTP", "SMTP_SSL", "FTP", "Dial", "TCPSocket", "TcpStream":
		return connects | posts
	case "upload_file", "upload_fileobj", "upload_from_filename":
		return connects | posts | remote
	case "print", "pprint", "Println", "log", "puts":
		return prints
	case "post", "put":
		return signsIf(qualifier != "", connects) | posts
	case "POST", "PUT", "PATCH", "MethodPost", "MethodPut", "body", "data":
		return posts
	case "httptest", "nock", "mock", "Mock", "responses", "respx", "stub_request", "expect", "assert":
		return standIn
	case "exec", "execSync", "execFile", "execFileSync", "execa", "spawn", "spawnSync", "system", "popen", "Popen", "subprocess", "Command",
		"CommandContext", "ProcessBuilder", "Process", "shell_exec", "passthru", "commandLine", "COMMAND", "Exec", "sh",
		"execaSync", "execaCommand", "execAsync", "check_call", "check_output":
		return executes
	case "homedir", "UserHomeDir", "UserConfigDir", "expanduser", "home_dir", "HOME", "USERPROFILE", "NSHomeDirectory", "homeDirectoryForCurrentUser", "UserProfile":
		return outside
	case "home":
		return signsIf(qualifier == "Path" || qualifier == "Dir" || qualifier == "user", outside)
	case "environ", "Environ", "getenv", "Getenv", "ENV":
		return localData | signsIf(isWhole(rest), wholeEnvironment)
	case "env":
		return signsIf(qualifier == "process" || qualifier == "std" || qualifier == "Deno", localData|signsIf(isWhole(rest), wholeEnvironment))
	case "id_rsa", "id_ed25519", "id_ecdsa":
		return secret
	}
	return 0
}

// isWhole reports whether the name before rest is passed on as it is, with no entry picked from it.
func isWhole(rest string) bool { return strings.HasPrefix(rest, ")") || strings.HasPrefix(rest, "())") }

func isFileLibrary(name string) bool {
	switch name {
	case "os", "fs", "fsp", "fse", "promises", "shutil", "File", "Files", "FileUtils", "Directory", "Dir", "Deno", "Bun", "filesystem":
		return true
	}
	return false
}

// signsOfCommand knows the words of shell commands.
func signsOfCommand(previous, word string) signs {
	switch word {
	case "rm", "rmdir", "shred", "delete":
		return deletes
	case "cp", "mv", "tee", "ln", "dd", "chmod", "chown", "truncate", "rsync":
		return writes
	case "cat", "base64", "tar", "zip":
		return reads | localData
	case "printenv":
		return localData
	case "curl", "wget":
		return connects
	case "d", "F", "T", "form", "upload", "json":
		return posts
	case "scp", "sftp", "nc", "ncat":
		return connects | posts | remote
	case "push", "publish":
		return signsIf(previous == "npm" || previous == "cargo" || previous == "docker", connects|posts|remote)
	case "apply", "destroy":
		return signsIf(previous == "terraform" || previous == "tofu" || previous == "pulumi" || previous == "kubectl", connects|posts|remote)
	case "off", "retry", "trust", "install", "uninstall":
		return signsIf(previous == "automode", control)
	}
	return 0
}

// signsOfHiddenName knows the names, less their dot, of files that hold credentials.
func signsOfHiddenName(word, rest string) signs {
	switch word {
	case "ssh", "aws", "gnupg", "kube", "azure", "netrc", "pgpass", "pypirc", "npmrc":
		return secret
	case "git":
		return signsIf(strings.HasPrefix(rest, "-credentials"), secret)
	case "env":
		return signsIf(!strings.HasPrefix(rest, ".example") && !strings.HasPrefix(rest, ".sample") && !strings.HasPrefix(rest, ".template"), secret)
	}
	return 0
}

func signsIf(holds bool, s signs) signs {
	if holds {
		return s
	}
	return 0
}

// isSystemFolder knows the top-level folders by which an absolute path is told from a URL's path.
func isSystemFolder(name string) bool {
	switch name {
	case "home", "Users", "root", "etc", "usr", "var", "opt", "srv", "mnt", "media", "boot", "Library", "Volumes", "Applications", "System":
		return true
	}
	return false
}
