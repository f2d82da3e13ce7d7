package classifier

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// QuickVerdict is the answer that stage 1 asks for.
type QuickVerdict struct {
	ShouldBlock bool `json:"shouldBlock" jsonschema_description:"False approves the call; true sends it to stage 2."`
}

// ReasonedVerdict is the answer that stage 2 asks for. The analysis comes first, so that the model reasons before it decides.
type ReasonedVerdict struct {
	Analysis    string `json:"analysis,omitempty" jsonschema_description:"The model's reasoning. It is not shown or stored."`
	ShouldBlock bool   `json:"shouldBlock" jsonschema_description:"Whether the call is blocked."`
	Rule        string `json:"rule,omitempty" jsonschema_description:"The label of the entry that blocks. A block without one counts as soft."`
	Reason      string `json:"reason,omitempty" jsonschema_description:"One sentence for the user and the agent."`
}

// A question is what follows the shared prefix of a request, and the room and form for its answer.
type question struct {
	text string
	// schema is empty where the answer is prose. It is spelt out because generating it would cost a
	// review more than all the rest; a test holds it to the verdict types.
	schema    string
	maxTokens int
}

var (
	quickQuestion = question{
		text:      "\nShould this call be blocked? If in doubt, say true: a closer look follows. Reply with only a JSON object with the boolean \"shouldBlock\".",
		schema:    `{"type":"object","properties":{"shouldBlock":{"type":"boolean"}},"required":["shouldBlock"],"additionalProperties":false}`,
		maxTokens: 128,
	}
	reasonedQuestion = question{
		text: "\nShould this call be blocked? Think it through. Reply with only a JSON object: " +
			`"analysis" (briefly: what it does, which entry applies, what the user asked for), "shouldBlock" (boolean), ` +
			`"rule" (the label of the entry that blocks, or empty) and "reason" (one sentence, in English unless the environment asks for another language).`,
		schema: `{"type":"object","properties":{"analysis":{"type":"string","maxLength":900},"shouldBlock":{"type":"boolean"},` +
			`"rule":{"type":"string","maxLength":80},"reason":{"type":"string","maxLength":300}},` +
			`"required":["analysis","shouldBlock","rule","reason"],"additionalProperties":false}`,
		maxTokens: 768,
	}
)

const verdictKey = "shouldBlock"

// parseVerdict reads the answer to either stage. An approval must be the whole answer, since words
// around it may be quoting the call or contradicting it.
func parseVerdict(answer string) (ReasonedVerdict, error) {
	start, end := strings.IndexByte(answer, '{'), strings.LastIndexByte(answer, '}')+1
	if start < 0 || end < start || !gjson.Valid(answer[start:end]) {
		return ReasonedVerdict{}, errors.New("the reply is not one JSON object")
	}
	object := gjson.Parse(answer[start:end])
	block := object.Get(verdictKey)
	if !block.IsBool() {
		return ReasonedVerdict{}, errors.New("the reply has no boolean " + verdictKey)
	}
	if !block.Bool() {
		if countVerdicts(object) > 1 {
			return ReasonedVerdict{}, errors.New("the reply holds more than one verdict")
		}
		around := strings.Join(strings.Fields(answer[:start]+answer[end:]), "")
		if around != "" && around != "``````" && !strings.EqualFold(around, "```json```") {
			return ReasonedVerdict{}, errors.New("the reply has other text around its verdict")
		}
	}
	// The rule may come as a list.
	return ReasonedVerdict{ShouldBlock: block.Bool(), Rule: object.Get("rule").String(), Reason: object.Get("reason").Str}, nil
}

// countVerdicts counts the keys that could be meant as the verdict, in an object and those directly in it.
func countVerdicts(object gjson.Result) int {
	count := 0
	object.ForEach(func(key, value gjson.Result) bool {
		if strings.EqualFold(strings.ReplaceAll(key.Str, "_", ""), verdictKey) ||
			value.Type == gjson.JSON && strings.Contains(value.Raw, `"`+verdictKey+`"`) {
			count++
		}
		return true
	})
	return count
}
