package settingsload

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// patchStep is one operation of a JSON Patch.
type patchStep struct {
	Op    string          `json:"op"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
}

// SaveClassifier returns the text of our settings file, as it is and with c's endpoint, model, key
// variable and leave to send code. Comments and other keys stay. It writes nothing.
func SaveClassifier(path string, c Classifier) (before, after []byte, err error) {
	before, err = readText(path)
	if err != nil && !isAbsent(err) {
		return nil, nil, unreadable(path, err)
	}
	doc, err := parseDocument(path, bytes.Clone(before))
	if err != nil {
		return before, nil, err
	}
	steps := classifierPatch(gjson.Get(doc.text, "classifier"), c)
	if len(steps) == 0 {
		return before, before, nil
	}
	text := bytes.Clone(before)
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n}\n")
	}
	value, err := parseLenient(path, text)
	if err != nil {
		return before, nil, err
	}
	patch, err := json.Marshal(steps)
	if err == nil {
		err = value.Patch(patch)
	}
	if err != nil {
		return before, nil, fmt.Errorf("%s: cannot set the classifier's keys: %w", path, err)
	}
	// Format keeps a section on one line unless it is already broken.
	for i, section := 0, value.Find("/classifier").Value.(*hujson.Object); i < len(section.Members); i++ {
		if name := &section.Members[i].Name; !bytes.Contains(name.BeforeExtra, []byte("\n")) {
			name.BeforeExtra = append(bytes.Clone(name.BeforeExtra), '\n')
		}
	}
	value.Format()
	return before, value.Pack(), nil
}

func classifierPatch(old gjson.Result, c Classifier) []patchStep {
	var steps []patchStep
	set := func(key string, value []byte, wanted bool) {
		if was := old.Get(key); wanted && was.Raw != string(value) {
			steps = append(steps, patchStep{Op: "add", Path: "/classifier/" + key, Value: value})
		} else if !wanted && was.Exists() {
			steps = append(steps, patchStep{Op: "remove", Path: "/classifier/" + key})
		}
	}
	// What was meant for another endpoint must not carry over: its key, or leave to send it code.
	set("baseUrl", hujson.String(c.BaseURL), c.BaseURL != "")
	set("model", hujson.String(c.Model), c.Model != "")
	set("apiKeyEnv", hujson.String(c.APIKeyEnv), c.APIKeyEnv != "")
	if !IsLoopback(c.BaseURL) && (c.SendCode || old.Get("sendCode").Bool()) {
		set("sendCode", hujson.Bool(true), c.SendCode)
	}
	if len(steps) > 0 && !old.IsObject() {
		steps = append([]patchStep{{Op: "add", Path: "/classifier", Value: []byte("{}")}}, steps...)
	}
	return steps
}
