package cli

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"automode/hook"
)

// localServers are the usual addresses of Ollama, llama.cpp, vLLM and LM Studio. Tests replace them.
var localServers = []string{"http://127.0.0.1:11434/v1", "http://127.0.0.1:8080/v1", "http://127.0.0.1:8000/v1", "http://127.0.0.1:1234/v1"}

// localModels asks the usual loopback ports for their models.
func localModels(ctx context.Context) (choices []*modelChoice) {
	const mostPerServer = 3
	client := &http.Client{
		Timeout: 2 * time.Second, Transport: &http.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	for _, base := range localServers {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/models", nil)
		if err != nil {
			continue
		}
		response, err := client.Do(request)
		if err != nil {
			continue
		}
		body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20))
		response.Body.Close()
		models := slices.DeleteFunc(gjson.GetBytes(body, "data.#.id").Array(), func(id gjson.Result) bool {
			return id.Str == "" || strings.Contains(id.Str, "embed")
		})
		for _, id := range models[:min(len(models), mostPerServer)] {
			choices = append(choices, &modelChoice{Endpoint: hook.Endpoint{BaseURL: base, Model: id.Str}, source: "a local server"})
		}
	}
	return choices
}
