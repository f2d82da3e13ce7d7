package hook

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

// settingLayers are a host's JSON settings files, the lowest priority first.
type settingLayers []action.SettingsFile

// lookup returns the value at path in the highest layer that has one, and that layer's file.
// A file that cannot be read counts as empty: loading the settings reports it.
func (layers settingLayers) lookup(s Site, path ...string) (gjson.Result, action.SettingsFile) {
	for _, layer := range slices.Backward(layers) {
		if layer.Layer == action.Project {
			layer.Path = s.Dir + "/" + layer.Path
		}
		names := []string{layer.Path}
		if strings.Contains(filepath.Base(layer.Path), "*") {
			names, _ = filepath.Glob(layer.Path)
		}
		for _, name := range slices.Backward(names) {
			if file, err := s.Files.JSON(name, confedit.Lenient); err == nil && file.Get(path...).Exists() {
				layer.Path = name
				return file.Get(path...), layer
			}
		}
	}
	return gjson.Result{}, action.SettingsFile{}
}

// personal leaves out the repository's files, which must never choose an endpoint.
func (layers settingLayers) personal() settingLayers {
	return slices.DeleteFunc(slices.Clone(layers), func(f action.SettingsFile) bool { return f.Layer == action.Project })
}

// switchedOff reports the setting at path if it has the value that turns hooks off.
func (layers settingLayers) switchedOff(s Site, off gjson.Type, path ...string) []Finding {
	if value, file := layers.lookup(s, path...); value.Exists() && value.Type == off {
		return []Finding{hooksOff(strings.Join(path, "."), file.Path)}
	}
	return nil
}

func hooksOff(key, file string) Finding {
	return Finding{Problem, fmt.Sprintf("%s in %s keeps the hook from running.", key, file), "Remove that setting."}
}
