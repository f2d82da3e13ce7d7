package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport is the table in docs/architecture.md.
var mayImport = map[string]string{
	"schemas":      "",
	"hook":         "action",
	"pipeline":     "settingsload shellparse project pathguard action",
	"settingsload": "pathguard action",
	"shellparse":   "project pathguard action",
	"project":      "pathguard action",
	"pathguard":    "action",
	"action":       "",
}

func TestImportsFollowTheLayers(t *testing.T) {
	for layer, allowed := range mayImport {
		err := filepath.WalkDir(layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				inner, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "automode/")
				if top, _, _ := strings.Cut(inner, "/"); ours && top != layer && !slices.Contains(strings.Fields(allowed), top) {
					t.Errorf("%s imports %s", path, inner)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
