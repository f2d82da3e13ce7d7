package classifier

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

// review is the state of one call of Review.
type review struct {
	*Classifier
	request Request
	prompt  prompt
	stages  []Stage
	// failed are the models that gave no verdict, and are not asked again.
	failed []string
}

func (r *review) run(ctx context.Context) (ReasonedVerdict, error) {
	if !r.fit(0) {
		return ReasonedVerdict{}, errOverflow
	}
	verdict, err := r.stage(ctx, r.settings.Model, quickQuestion)
	if err != nil || !verdict.ShouldBlock {
		return verdict, err
	}
	return r.stage(ctx, cmp.Or(r.settings.SecondStageModel, r.settings.Model), reasonedQuestion)
}

// fit makes the prompt, with allowances[from] or less, and reports whether it could.
func (r *review) fit(from int) bool {
	const answerTokens = 512 // the question, and an answer of the usual length
	fitted, ok := fitPrompt(r.request, r.settings, from, r.settings.ContextTokens-answerTokens)
	if ok {
		// The key may have no telling shape.
		fitted.records = r.withoutLongKey(fitted.records)
		r.prompt = fitted
	}
	return ok
}

// shrink makes the prompt smaller, after the endpoint has found it too long, and reports whether it could.
func (r *review) shrink() bool {
	before := len(r.prompt.records)
	for r.fit(r.prompt.cuts + 1) {
		if len(r.prompt.records) < before {
			return true
		}
	}
	return false
}

// stage puts a question to the named model and, if that gives no verdict, to the fallback model.
func (r *review) stage(ctx context.Context, name string, q question) (verdict ReasonedVerdict, err error) {
	stage, start := Stage{}, time.Now()
	names := slices.DeleteFunc(slices.Compact([]string{name, r.settings.FallbackModel}), func(name string) bool {
		return name == "" || slices.Contains(r.failed, name)
	})
	err = errors.New("classifier.model is not set")
	for i, name := range names {
		// A model that hangs must leave time for the next.
		deadline, _ := ctx.Deadline()
		share, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(names)-i))
		verdict, err = r.verdictOf(share, r.model(name), q, &stage)
		cancel()
		stage.Model = name
		if err == nil || errors.Is(err, errUnreachable) {
			break
		}
		r.failed = append(r.failed, name)
	}
	stage.Answered, stage.Blocked, stage.Took = err == nil, verdict.ShouldBlock, time.Since(start)
	r.stages = append(r.stages, stage)
	return verdict, err
}

func (r *review) verdictOf(ctx context.Context, m *model, q question, stage *Stage) (ReasonedVerdict, error) {
	for {
		answer, err := m.ask(ctx, r.prompt, q, stage)
		if err == nil {
			return parseVerdict(answer)
		}
		if !errors.Is(err, errOverflow) || !r.shrink() {
			return ReasonedVerdict{}, err
		}
	}
}
