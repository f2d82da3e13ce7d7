package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

// archivePrograms pack and unpack files.
var archivePrograms = []Program{
	{Name: "tar gtar bsdtar", Style: Raw, Code: tar},
	{
		Name: "gzip gunzip pigz bzip2 bunzip2 xz unxz", Style: Counts, Code: compress,
		Switches: "-c -d -f -k -l -n -q -t -v -1 -2 -3 -4 -5 -6 -7 -8 -9 --best --decompress --fast --force --keep --list --quiet --stdout --test",
	},
	{Name: "zstd unzstd", Switches: "-c -d -f -k -l -q -t -v --decompress --force --keep --list --stdout --test", Optional: "-T", Style: Counts, Code: compress},
	{Name: "unzip", Switches: "-c -j -l -n -o -p -q -t -v -Z -1", Values: "-d -x", Code: unzip},
	{Name: "zipinfo", Switches: "-1 -2 -h -l -m -s -t -v", Operands: List},
	{Name: "zip", Style: Raw, Code: zip},
	{Name: "7z 7za 7zz unrar cpio", Op: action.Opaque, Note: "it may write whichever files an archive names"},
}

var tarFlags = Program{
	Name: "tar", Values: "-C -f --directory --exclude --file --format --strip-components", Optional: "--one-top-level",
	Switches: `-a -c -h -j -J -k -m -O -p -t -v -x -z --bzip2 --create --dereference --extract --gzip --list --no-same-owner --to-stdout
		--verbose --wildcards --xz --zstd`,
}

func tar(c *Call) {
	c.readArguments(&tarFlags, expandTarKeys(c.Operands))
	archive, named := c.Value("-f --file")
	if !named {
		c.Opaque("it names no archive, and so may use a tape")
		archive.Text = "-"
	}
	if strings.Contains(archive.Text, ":") {
		c.Opaque(archive.Text + " may be on another host")
	}
	dirs := c.Values("-C --directory")
	switch creates := c.Has("-c --create"); {
	case creates && !c.Has("-t -x --extract --list"):
		c.packTar(archive, dirs)
	case creates:
		c.Opaque("it has two modes")
	case c.Has("-x --extract") && !c.Has("-O --to-stdout"):
		c.Touch(action.Read, archive)
		c.unpack(dirs)
	default:
		c.Touch(action.Read, archive)
	}
}

// expandTarKeys rewrites the old form, in which "czf a" means "-c -z -f a".
func expandTarKeys(args []Word) []Word {
	if len(args) == 0 || args[0].Unknown || strings.HasPrefix(args[0].Text, "-") {
		return args
	}
	var words []Word
	keys, rest := args[0].Text, args[1:]
	for _, key := range keys {
		words = append(words, Word{Text: "-" + string(key)})
		if (key == 'f' || key == 'C') && len(rest) > 0 {
			words, rest = append(words, rest[0]), rest[1:]
		}
	}
	return append(words, rest...)
}

func (c *Call) packTar(archive Word, dirs []Word) {
	c.output(archive)
	c.refuseStart("@", "names an archive to take in")
	// -C counts only for the names after it, so one is followed only if it comes before them all.
	if len(dirs) > 1 || len(dirs) == 1 && !c.endsWith(c.Operands) {
		c.Opaque("it changes directory among its operands")
	} else if len(dirs) == 1 {
		c.Chdir(dirs[0])
	}
	for _, member := range c.Operands {
		c.TouchTree(action.Read, c.beneath(member, action.Tree{FollowLinks: c.Has("-h --dereference")}), member)
	}
}

// endsWith reports whether words are the command's last.
func (c *Call) endsWith(words []Word) bool {
	return len(words) < len(c.Words) && slices.Equal(words, c.Words[len(c.Words)-len(words):])
}

// unpack is never proven: an archive can hold any name, and links that lead anywhere.
func (c *Call) unpack(dirs []Word) {
	if len(dirs) == 0 {
		dirs = []Word{here()}
	}
	c.Opaque("it writes whichever files the archive holds into " + strings.Join(Texts(dirs), ", "))
	c.TouchTree(action.Append, &action.Tree{}, dirs...)
}

func unzip(c *Call) {
	if len(c.Operands) == 0 {
		return
	}
	archive := c.Operands[0]
	c.Touch(action.Read, archive)
	if strings.ContainsAny(archive.Text, "*?[") {
		c.Opaque("it expands " + archive.Text + " itself")
	}
	// After the archive's name, a flag is only the name of a member.
	if first := c.Words[1]; !strings.HasPrefix(first.Text, "-") || strings.HasPrefix(first.Text, "--") || !strings.ContainsAny(first.Text, "clptvZ") || c.Has("-d") {
		c.unpack(c.Values("-d"))
	}
}

var zipFlags = Program{Name: "zip", Switches: "-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -j -q -qr -r -r9 -rj -rq -ry -X -y --junk-paths --quiet --recurse-paths", Style: SingleDash}

// zip has flags of two letters, so it is not safe to take one for a bundle.
func zip(c *Call) {
	args := c.Operands
	if at := slices.IndexFunc(args, func(word Word) bool { return word.Is("-x --exclude") }); at >= 0 && !slices.ContainsFunc(args[at+1:], mayBeZipFlag) {
		args = args[:at]
	}
	if c.readArguments(&zipFlags, args); len(c.Operands) < 2 {
		c.Opaque("it names no file to pack")
		return
	}
	if archive := c.Operands[0]; !archive.Is("-") {
		if path.Ext(archive.Text) == "" {
			archive.Text += ".zip"
		}
		c.Touch(action.Replace, archive)
	}
	for _, member := range c.Operands[1:] {
		if strings.ContainsAny(member.Text, "*?[") {
			c.Opaque("it expands " + member.Text + " itself")
		}
		c.TouchTree(action.Read, c.beneath(member, action.Tree{FollowLinks: true}), member)
	}
}

func mayBeZipFlag(word Word) bool {
	return word.Unknown || strings.HasPrefix(word.Text, "-") || strings.HasPrefix(word.Text, "@")
}

// compressors gives each program's suffix.
const compressors = "gzip=.gz gunzip=.gz pigz=.gz bzip2=.bz2 bunzip2=.bz2 xz=.xz unxz=.xz zstd=.zst unzstd=.zst"

// compress puts a new file in the place of each operand. zstd alone keeps the old one unless told otherwise.
func compress(c *Call) {
	c.Touch(action.Read, c.Operands...)
	if c.Has("-c -l -t --list --stdout --test") {
		return
	}
	suffix := valueIn(compressors, c.Name)
	for _, file := range c.Operands {
		if file.Is("-") {
			continue
		}
		result := Word{Text: file.Text + suffix, Unknown: file.Unknown}
		if c.Has("-d --decompress") || strings.Contains(c.Name, "un") {
			name, found := strings.CutSuffix(file.Text, suffix)
			result = Word{Text: name, Unknown: file.Unknown || !found}
		}
		c.Touch(action.Replace, result)
		if !c.Has("-k --keep") && suffix != ".zst" {
			c.Touch(action.Delete, file)
		}
	}
}
