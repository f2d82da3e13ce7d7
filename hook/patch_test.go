package hook

import (
	"slices"
	"strings"
	"testing"

	"automode/action"
)

func TestPatches(t *testing.T) {
	for body, want := range map[string]string{
		"*** Add File: a b.txt\n+one\n+\n":                          `write:a b.txt+"one\n\n"`,
		"*** Add File: a\r\n+one\r\n":                               `write:a+"one\r\n"`,
		"*** Delete File: /etc/a\n*** Delete File: ../b\n":          `delete:/etc/a delete:../b`,
		"*** Update File: a\n*** Move to: .git/b\n":                 `move:.git/b<a edit:.git/b`,
		"*** Update File: a\n@@ f\n x\n\n-y\n+z\n*** End of File\n": `edit:a-"y\n"+"z\n"`,
		"*** Add File: a\n+*** Delete File: b\n":                    `write:a+"*** Delete File: b\n"`,
		"*** Update File: a\n@@\n *** Add File: b\n+x\n":            `edit:a+unseen write:b+"x\n"`,
		"":                                  "it names no file",
		"*** Add File: \n":                  "line 2 is not understood",
		"*** Rename File: a\n":              "line 2 is not understood",
		"*** Add File: a\n*** Move to: b\n": "line 3 is not understood",
		"*** Update File: a\n*** Move to: b\n*** Move to: c\n":    "line 4 is not understood",
		"*** Delete File: a\n*** End Patch\n*** Delete File: b\n": "line 3 is not understood",
	} {
		effects, err := parsePatch("*** Begin Patch\n" + body + "*** End Patch\n")
		var shown []string
		for _, effect := range effects {
			shown = append(shown, showEffect(effect))
		}
		if err != nil {
			shown = []string{err.Error()}
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("%q: got %s, want %s", body, got, want)
		}
	}
}

func TestOnlyAPlainHeredocIsAPatch(t *testing.T) {
	const patch = "\n*** Begin Patch\n*** Add File: a\n+$(id)\n*** End Patch\n"
	for command, want := range map[string]bool{
		"apply_patch <<'EOF'" + patch + "EOF\n":          true,
		`apply_patch << "PATCH"` + patch + "PATCH":       true,
		"apply_patch <<EOF" + patch + "EOF":              false,
		"apply_patch <<'EOF'; id" + patch + "EOF":        false,
		"apply_patch <<'EOF'" + patch + "EOF\nid":        false,
		"apply_patch <<'EOF'" + patch + "EOF\nid\nEOF":   false,
		"cd .git && apply_patch <<'EOF'" + patch + "EOF": false,
	} {
		if _, got := patchInHeredoc(command); got != want {
			t.Errorf("%q: got %t", command, got)
		}
	}
}

func TestHunksKeepTheirContext(t *testing.T) {
	effects, err := parsePatch("*** Begin Patch\n*** Update File: a\n@@ f\n x\n-y\n+z\n@@\n+end\n*** End Patch\n")
	want := action.Swaps{{Old: "x\ny\n", New: "x\nz\n"}, {New: "end\n"}}
	if err != nil || !slices.Equal(*effects[0].Swaps, want) {
		t.Errorf("got %+v, %v", effects, err)
	}
}
