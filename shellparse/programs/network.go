package programs

import (
	"strings"

	"automode/action"
)

// anyArguments is the style of a row whose Code always adds an effect that needs review.
const anyArguments = AnyFlags | RunTimeWords

// networkPrograms reach other hosts. None is approved; the rows say what leaves and what arrives.
var networkPrograms = []Program{
	{
		Name: "curl", Style: anyArguments, Code: curl, Reads: "-E -K --cacert --cert --config --key --netrc-file",
		Writes: "-c --cookie-jar --etag-save --libcurl --stderr",
		Values: `-A -b -C -d -D -e -F -H -m -o -r -T -u -U -w -x -X -y -Y -z --connect-timeout --connect-to --cookie --data --data-ascii
			--data-binary --data-raw --data-urlencode --dump-header --form --form-string --header --json --limit-rate --max-filesize
			--max-redirs --max-time --noproxy --oauth2-bearer --output --output-dir --proto --proxy --range --referer --request --resolve
			--retry --retry-delay --retry-max-time --trace --trace-ascii --unix-socket --upload-file --url --url-query --user --user-agent
			--write-out`,
		Switches: "-O --remote-name --remote-name-all",
	},
	{
		Name: "wget", Style: anyArguments, Code: wget, Reads: "-i --body-file --input-file --load-cookies --post-file", Writes: "-o --output-file --save-cookies",
		Switches: "--spider",
		Values: `-A -e -l -O -P -R -t -T -U -w --body-data --directory-prefix --header --method --output-document --password --post-data
			--timeout --tries --user --user-agent`,
	},
	{Name: "http https xh", Values: "-a --auth", Writes: "-o --output", Style: anyArguments, Code: httpie},
	{Name: "ssh mosh", Values: "-b -B -c -D -e -E -F -i -I -J -l -L -m -o -O -p -R -S -w -W", Style: anyArguments | FlagsFirst, Code: ssh},
	{Name: "scp", Switches: "-r", Values: "-c -F -i -J -l -o -P -S", Style: anyArguments, Code: transfer},
	{
		Name: "rsync", Switches: "-a -n -r --archive --del --delete* --dry-run --recursive --remove-source-files", Style: anyArguments, Code: transfer,
		Values: "-e -f --bwlimit --chmod --exclude --filter --include --port --rsh --rsync-path --timeout",
		Reads:  "--exclude-from --files-from --include-from --password-file", Writes: "--log-file",
	},
	{Name: "sftp ftp lftp tftp rclone smbclient", Op: action.Send, Note: "moves files to or from another host", Operands: Target},
	{Name: "nc ncat netcat socat telnet websocat grpcurl", Values: "-p -w", Op: action.Send, Note: "opens a raw connection", Operands: Target},
	{Name: "ping ping6 traceroute mtr dig nslookup host whois", Values: "-c -t -W", Op: action.Fetch, Note: "sends queries over the network", Operands: Target},
	{Name: "nmap masscan", Op: action.Send, Note: "scans other hosts", Operands: Target},
	{Name: "ngrok cloudflared", Op: action.Send, Note: "opens this machine to the internet", Operands: Target},
	{Name: "mail mailx sendmail mutt msmtp", Values: "-s", Op: action.Send, Note: "sends mail", Operands: Target},
	{Name: "ssh-copy-id", Values: "-i -o -p", Op: action.Send, Note: "grants lasting access to a host", Operands: Target},
	{Name: "ssh-add ssh-keygen gpg gpg2 age sops", Op: action.Change, Note: "uses or changes private keys"},
	{Name: "openssl", Reads: "-in -inkey -key", Writes: "-keyout -out", Style: SingleDash, Op: action.Opaque, Note: "it can use keys and open connections"},
}

func ssh(c *Call) {
	host, note := "", "opens a shell on another host"
	if len(c.Operands) > 0 {
		host = c.Operands[0].Text
	}
	if len(c.Operands) > 1 {
		note = "runs a command on another host"
	}
	if c.Has("-D -L -R -w -W") {
		note += ", and forwards connections"
	}
	c.Note(action.Send, host, note)
}

// isRemote reports whether an operand of scp or rsync has the form host:path.
func isRemote(word Word) bool {
	host, _, found := strings.Cut(word.Text, ":")
	return found && !strings.Contains(host, "/") && !isAbsolute(word.Text)
}

// transfer describes scp and rsync.
func transfer(c *Call) {
	c.Opaque("its flags are not all followed")
	if len(c.Operands) < 2 || c.Name == "rsync" && c.Has("-n --dry-run") {
		return
	}
	sources, destination := c.Operands[:len(c.Operands)-1], c.Operands[len(c.Operands)-1]
	recurses, deletes := c.Has("-a -r --archive --recursive"), c.Has("--del --delete*")
	for _, source := range sources {
		if isRemote(source) {
			c.Note(action.Fetch, source.Text, "")
			continue
		}
		c.TouchTree(action.Read, c.treeIf(recurses, source), source)
		if c.Has("--remove-source-files") {
			c.TouchTree(action.Delete, c.treeIf(recurses, source), source)
		}
	}
	switch {
	case isRemote(destination) && deletes:
		c.Note(action.Send, destination.Text, "copies files there, and deletes those that the source lacks")
	case isRemote(destination):
		c.Note(action.Send, destination.Text, "")
	default:
		for _, source := range sources {
			c.receive(source, destination, recurses, deletes)
		}
	}
}

func (c *Call) receive(source, destination Word, recurses, deletes bool) {
	if isRemote(source) {
		_, source.Text, _ = strings.Cut(source.Text, ":")
	}
	if !strings.HasSuffix(source.Text, "/") && c.Resolve(destination).IsDir {
		destination = inside(destination, source)
	}
	c.TouchTree(action.Replace, c.treeIf(recurses, destination), destination)
	if deletes {
		tree := &action.Tree{}
		if !recurses || c.Has("-f --files-from --filter --include --include-from") {
			tree.Include = []string{"*"} // a choice of files, so not the directory as a whole
		}
		c.Add(action.Effect{Op: action.Delete, Path: c.Path(destination), Tree: tree, Note: "those that the source lacks"})
	}
}
