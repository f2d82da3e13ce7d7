// Package schemas holds JSON Schemas generated from the Go types. The generator lives in the test,
// which keeps its library out of the executable and fails when a file is stale.
package schemas

//go:generate go test -run TestFilesAreFresh -update

import (
	"embed"
	"fmt"
	"strings"
)

const suffix = ".schema.json"

//go:embed *.schema.json
var files embed.FS

// Named returns the text of a schema.
func Named(name string) ([]byte, error) {
	if text, err := files.ReadFile(name + suffix); err == nil {
		return text, nil
	}
	return nil, fmt.Errorf("unknown schema %q: use one of %s", name, strings.Join(names(), ", "))
}

func names() []string {
	entries, _ := files.ReadDir(".") // it is compiled in
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = strings.TrimSuffix(entry.Name(), suffix)
	}
	return all
}
