package programs

import (
	"context"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"automode/action"
)

// runIn runs a real program in dir, and returns what it prints.
func runIn(t *testing.T, dir string, words ...string) string {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "LC_ALL=C"}
	output, _ := command.CombinedOutput()
	return string(output)
}

func needProgram(t *testing.T, name string) {
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name + " is not installed")
	}
}

// soups returns random programs made of pieces, which the reader takes for harmless although they
// contain danger.
func soups(pieces []string, danger string, read func(string) reach, count int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	var programs []string
	for len(programs) < count {
		chosen := make([]string, 2+random.IntN(8))
		for i := range chosen {
			chosen[i] = pieces[random.IntN(len(pieces))]
		}
		chosen[random.IntN(len(chosen))] = danger
		program := strings.Join(chosen, "")
		if found := read(program); found.unclear == "" && len(found.files) == 0 {
			programs = append(programs, program)
		}
	}
	return programs
}

const soupCount = 60

// TestLanguagesAgainstRealPrograms hides a write among delimiters, strings and comments. Where the
// reader sees none, the real program must make none.
func TestLanguagesAgainstRealPrograms(t *testing.T) {
	sedPieces := strings.Split("s/ / / s, , [ ] ^ [: :] [:alpha:] \\ \n ; a i\\ # { } y/ b :l p x 1 $ !", " ")
	awkPieces := strings.Split("/ / \" \" [ ] ^ [:alpha:] \\ \n ; # ( ) x 1 $ ++ = /= if(x) length print , ! x=", " ")
	for _, language := range []struct {
		names, before, after, danger string
		pieces                       []string
		read                         func(string) reach
	}{
		{"sed", "", "", "w made\n", append(sedPieces, " "), readSed},
		{"sed", "", "", ";w made", append(sedPieces, " "), readSed},
		{"awk gawk mawk", "BEGIN { ", "\n}", `;system(">made");`, append(awkPieces, " "), readAwk},
		{"awk gawk mawk", "BEGIN { made = \"made\"; print ", "\n}", ` > made;`, append(awkPieces, " "), readAwk},
	} {
		read := func(text string) reach { return language.read(language.before + text + language.after) }
		programs := soups(language.pieces, language.danger, read, soupCount)
		for name := range strings.FieldsSeq(language.names) {
			t.Run(name, func(t *testing.T) {
				needProgram(t, name)
				dir := t.TempDir()
				for _, program := range programs {
					runIn(t, dir, name, language.before+program+language.after)
					if made, _ := os.ReadDir(dir); len(made) > 0 {
						t.Fatalf("%q wrote %s", program, made[0].Name())
					}
				}
			})
		}
	}
}

// snapshot returns the contents of the files beneath root, and the targets of its links.
func snapshot(t *testing.T, root string) map[string]string {
	found := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, _ := os.ReadFile(path)
			found[path] = string(text)
		} else if err == nil {
			found[path], _ = os.Readlink(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// TestRowsAgainstRealPrograms runs programs with random flags from their rows, on a few files in a
// directory of their own. Each file that changes, and each that is shown, must have been predicted.
func TestRowsAgainstRealPrograms(t *testing.T) {
	const programs = `head cat sort uniq cut nl tac paste comm join fold shuf diff cmp od xxd base64 iconv strings wc du file sha256sum grep
		rg mkdir rm rmdir tee touch truncate cp cp cp mv mv ln ln install gzip`
	operands := []string{"a", "b", "d", "d/", "e", "link", "new", "1"}
	contents := files{"a": "<a>1\n", "b": "<b>1\n", "d/c": "<d/c>1\n", "d/.h": "<d/.h>1\n", "e/": "", "link": "-> e"}
	random := rand.New(rand.NewPCG(3, 4))
	for name := range strings.FieldsSeq(programs) {
		t.Run(name, func(t *testing.T) {
			needProgram(t, name)
			row, _ := lookUp(name)
			flags := slices.DeleteFunc(flagsOf(*row), func(flag string) bool { return strings.HasSuffix(flag, "*") })
			for range rowRuns {
				words := []string{name}
				for range random.IntN(3) {
					words = append(words, flags[random.IntN(len(flags))])
				}
				for range 1 + random.IntN(3) {
					words = append(words, operands[random.IntN(len(operands))])
				}
				// shuf -r never ends.
				if name != "shuf" || !slices.Contains(words, "-r") {
					checkAgainstReality(t, contents, words)
				}
			}
		})
	}
}

const rowRuns = 6

func checkAgainstReality(t *testing.T, contents files, words []string) {
	world, root := newWorld(t, contents)
	effects := Describe(Command{Words: Literal(words...), Dir: root}, world).Effects
	var read, written []string
	for _, effect := range effects {
		places := func(path action.Path) []string {
			return []string{world.Disk.Resolve(root, path.Name).Real, world.Disk.(realDisk).ResolveEntry(root, path.Name).Real}
		}
		switch _, unknown := IsUnknownPath(effect.Path); {
		case effect.Op == action.Opaque || unknown:
			return
		case effect.Op == action.Read:
			read = append(read, places(effect.Path)...)
		case effect.Op == action.Move:
			written = append(written, places(effect.From)...)
			fallthrough
		case effect.Op.Writes():
			written = append(written, places(effect.Path)...)
		}
	}
	covers := func(places []string, path string) bool {
		return slices.ContainsFunc(places, func(place string) bool { return action.Within(path, place) })
	}
	before := snapshot(t, root)
	output := runIn(t, root, words...)
	after := snapshot(t, root)
	for _, state := range []map[string]string{before, after} {
		for path := range state {
			old, was := before[path]
			if now, is := after[path]; (was != is || old != now) && !covers(written, path) {
				t.Fatalf("%q changed %s, but was described as %v", words, path, effects)
			}
		}
	}
	for name := range contents {
		if strings.Contains(output, "<"+name+">") && !covers(read, filepath.Join(root, name)) {
			t.Fatalf("%q showed %s, but was described as %v", words, name, effects)
		}
	}
}

// FuzzLanguages checks that no script or expression makes a reader panic or hang.
func FuzzLanguages(f *testing.F) {
	for line := range strings.Lines(readExamples(f)["languages.txt"]) {
		source, _, _ := strings.Cut(line, " =>")
		_, args, _ := strings.Cut(source, " ")
		f.Add(strings.ReplaceAll(args, "'", ""))
	}
	world, root := newWorld(f, nil)
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"sed", "awk", "jq", "yq", "find", "printf"} {
			Describe(Command{Words: Literal(name, text), Dir: root}, world)
			Describe(Command{Words: Literal(append([]string{name}, strings.Split(text, " ")...)...), Dir: root}, world)
		}
		if readAwk("BEGIN { system(\"id\") }\n"+text).unclear == "" || readSed("e id\n"+text).unclear == "" || !readJq("env | "+text).environment {
			t.Errorf("%q hides the danger that comes before it", text)
		}
	})
}
