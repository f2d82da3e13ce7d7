package classifier

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// mostRequests bounds the corrections and retries of one question to one model.
	mostRequests = 6
	retryPause   = 100 * time.Millisecond
	// longestPause is the most that is worth waiting for a busy endpoint, with an agent waiting too.
	longestPause = 3 * time.Second
)

// model is one model on the endpoint. It keeps what it learns of the dialect for later questions.
type model struct {
	client  *client
	name    string
	dialect dialect
}

// ask gets the answer to one question, and adds what that cost to stage. It corrects a request that the
// endpoint rejects, and tries once more after a passing fault.
func (m *model) ask(ctx context.Context, p prompt, q question, stage *Stage) (string, error) {
	dialect, retried := m.dialect, false
	for requests := 1; ; requests++ {
		answer, err := m.askOnce(ctx, dialect, p, q, stage)
		if err == nil {
			m.dialect = dialect
			return answer, nil
		}
		next := dialect
		rejected, isRejection := errors.AsType[*rejection](err)
		switch {
		case requests == mostRequests:
		case errors.Is(err, errCutOff):
			next.thinks = true
		case isRejection && rejected.isAboutRequest():
			next = dialect.without(rejected.message)
		case !retried && isRejection && rejected.isTransient():
			if retried = true; pause(ctx, max(rejected.retryAfter, retryPause)) {
				continue
			}
		case !retried && errors.Is(err, errBrokenOff):
			retried = true
			continue
		}
		if next == dialect {
			return "", err
		}
		dialect = next
	}
}

func (m *model) askOnce(ctx context.Context, d dialect, p prompt, q question, stage *Stage) (string, error) {
	stage.Requests++
	reply, err := m.client.post(ctx, requestBody(m.name, p.system, p.records+q.text, d.fields(q)))
	if err != nil {
		return "", err
	}
	usage := usageIn(reply)
	stage.Add(usage)
	// Ollama drops the start of an overlong prompt, which is the policy, and reports success.
	if d.mayTruncate && wasTruncated(p, usage.PromptTokens) {
		return "", fmt.Errorf("%w: the endpoint read only %d tokens of it", errOverflow, usage.PromptTokens)
	}
	return answerIn(reply)
}

// pause waits, and reports whether it did. It declines a wait that is long or would leave no time to ask.
func pause(ctx context.Context, wait time.Duration) bool {
	if deadline, ok := ctx.Deadline(); wait > longestPause || ok && time.Until(deadline) < 2*wait {
		return false
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}
