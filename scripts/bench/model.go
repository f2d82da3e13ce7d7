package main

import (
	"io"
	"net/http"
)

// instantModel approves everything at once, so that only automode's share of a review is timed.
type instantModel struct{}

func (instantModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	size, _ := io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(encode(object{
		"choices": []object{{"finish_reason": "stop", "message": object{"role": "assistant", "content": `{"shouldBlock": false}`}}},
		"usage":   object{"prompt_tokens": size / 4, "completion_tokens": 8},
	}))
}
