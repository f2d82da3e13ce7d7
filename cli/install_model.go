package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"automode/hook"
	"automode/pipeline/mask"
	"automode/settingsload"
)

const (
	withoutModel = "Permission rules hold, and calls proven harmless or routine are approved. But prose rules and the " +
		"limits that you state in a conversation go unread, and other calls are left to you or the agent's own checks."
	nameModel = "automode install --base-url URL --model NAME"
	addModel  = "To add one: " + nameModel + " [--api-key-env VARIABLE]"
)

// modelChoice is a model that install may save.
type modelChoice struct {
	hook.Endpoint
	// source says where it was found, and users counts the chosen agents whose own endpoint it is.
	source string
	users  int
	// named says that the user gave it in the flags.
	named bool
	// sendCode is nil to leave the setting at its default.
	sendCode *bool
}

// chooseModel settles on the model that the flags name, the one in the settings, one that an agent
// uses, or a local one, in that order.
func (in *installer) chooseModel() error {
	given := hook.Endpoint{BaseURL: in.c.String("base-url"), Model: in.c.String("model"), KeyVariable: in.c.String("api-key-env")}
	switch {
	case in.c.Bool("no-model") && given != hook.Endpoint{}:
		return errors.New("--no-model does not go with --base-url, --model or --api-key-env")
	case in.c.Bool("no-model"):
		return nil
	case given != hook.Endpoint{} || in.c.IsSet("send-code") && in.classifierOf().Configured():
		return in.takeModel(given)
	case in.managed:
		return nil
	}
	if !slices.ContainsFunc(in.agents, func(agent hook.Host) bool { return !in.classifierOf(agent).Configured() }) {
		current := in.classifierOf(in.agents[0])
		in.out.Say("", "Calls are reviewed by "+current.Model+" at "+current.BaseURL+", as the settings say.")
		if current.SendCode {
			in.out.Say("", "It sees the scripts that are about to run; classifier.sendCode turns that off.")
		}
		if !current.FromHost || in.c.Bool("dry-run") {
			return nil
		}
		// Nobody chose this model for the job, so it has never been tested.
		if err := in.vet(in.c.Context, current, current.Key(os.Getenv)); err != nil {
			in.out.Say("", "Warning: "+err.Error()+". Choose another. "+addModel)
		}
		return nil
	}
	if in.offerModels(in.agentModels(true)) || !in.canAsk() && !in.c.Bool("yes") {
		return nil
	}
	in.offerModels(localModels(in.c.Context))
	return nil
}

// takeModel uses the model that the flags name. What they leave out comes from the endpoint in use.
func (in *installer) takeModel(given hook.Endpoint) error {
	choice := &modelChoice{Endpoint: given}
	known := in.agentModels(false)
	if current := in.classifierOf(); current.Configured() {
		known = slices.Insert(known, 0, &modelChoice{Endpoint: hook.Endpoint{BaseURL: current.BaseURL, Model: current.Model, KeyVariable: current.APIKeyEnv}})
	}
	// A key is never carried over to another address.
	if at := slices.IndexFunc(known, func(k *modelChoice) bool { return cmp.Or(given.BaseURL, k.BaseURL) == k.BaseURL }); at >= 0 {
		choice = known[at]
		choice.Model = cmp.Or(given.Model, choice.Model)
		if given.KeyVariable != "" {
			choice.KeyVariable, choice.Key = given.KeyVariable, ""
		}
	}
	if choice.BaseURL == "" || choice.Model == "" {
		return errors.New("name the model with both --base-url and --model")
	}
	choice.named = true
	if err := in.adopt(choice); err != nil {
		return fmt.Errorf("%w\nNothing was changed. Try another model, or go without: automode install --no-model", err)
	}
	return nil
}

func (in *installer) offerModels(choices []*modelChoice) (adopted bool) {
	for _, choice := range choices {
		key := ""
		if choice.KeyVariable != "" {
			key = ", with the key in " + choice.KeyVariable
		}
		if !in.offer(fmt.Sprintf("Review calls with %s at %s (%s)%s?", choice.Model, choice.BaseURL, choice.source, key)) {
			continue
		}
		err := in.adopt(choice)
		if err == nil {
			return true
		}
		in.out.Say("", "Not switched on: "+err.Error()+".")
	}
	return false
}

// agentModels returns the endpoints that the chosen agents use, and can explain why one has none.
func (in *installer) agentModels(explain bool) (choices []*modelChoice) {
	if in.managed {
		return nil
	}
	for _, agent := range in.agents {
		title, endpoint := agent.Describe(in.machine).Title, agent.Endpoint(in.site(false))
		if own := in.classifierOf(agent); own.FromHost && own.Configured() {
			endpoint = hook.Endpoint{BaseURL: own.BaseURL, Model: own.Model, KeyVariable: own.APIKeyEnv, Key: own.Key(os.Getenv)}
			if own.HostKey != "" { // only that agent's hook can read the key
				continue
			}
		}
		if err := checkEndpoint(endpoint); endpoint.Unusable == "" && err != nil {
			endpoint.Unusable = err.Error()
		}
		at := slices.IndexFunc(choices, func(c *modelChoice) bool { return c.BaseURL == endpoint.BaseURL })
		switch {
		case endpoint.Unusable != "" && explain:
			in.out.Say("", title+" has no model to share: "+endpoint.Unusable+".")
		case endpoint.Unusable != "":
		case at >= 0:
			choices[at].users++
		default:
			choices = append(choices, &modelChoice{Endpoint: endpoint, source: title + "'s endpoint", users: 1})
		}
	}
	return choices
}

// checkEndpoint refuses what cannot work, and what would put a key in a file. It never repeats the value.
func checkEndpoint(endpoint hook.Endpoint) error {
	address, err := url.Parse(endpoint.BaseURL)
	switch variable := endpoint.KeyVariable; {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return errors.New("the endpoint's address must start with http:// or https://")
	case address.User != nil || address.RawQuery != "":
		return errors.New("the endpoint's address has a password or a query in it, and automode stores no keys")
	case variable != "" && (!syntax.ValidName(variable) || mask.Text(variable) != variable):
		return errors.New("--api-key-env takes the name of a variable, such as OPENAI_API_KEY, not the key")
	}
	return nil
}

// adopt tests the model, and chooses it if it passes.
func (in *installer) adopt(choice *modelChoice) error {
	if err := checkEndpoint(choice.Endpoint); err != nil {
		return err
	}
	current := in.classifierOf()
	candidate := current
	candidate.BaseURL, candidate.Model, candidate.APIKeyEnv = choice.BaseURL, choice.Model, choice.KeyVariable
	key := cmp.Or(choice.Key, os.Getenv(choice.KeyVariable))
	switch {
	case in.c.Bool("dry-run"):
		in.out.Say("", choice.Model+" is not tested in a dry run.")
	case choice.KeyVariable != "" && key == "":
		return fmt.Errorf("%s is not set, so %s cannot be tested", choice.KeyVariable, choice.Model)
	default:
		if err := in.vet(in.c.Context, candidate, key); choice.named && errors.Is(err, errOvercautious) {
			in.out.Say("Warning: ", err.Error()+".") // it is safe, and the user's choice
		} else if err != nil {
			return err
		}
	}

	switch {
	case in.c.IsSet("send-code"):
		choice.sendCode = new(in.c.Bool("send-code"))
	case choice.BaseURL == current.BaseURL || settingsload.IsLoopback(choice.BaseURL):
	case choice.users == len(in.agents): // the agents show it their code already
		choice.sendCode = new(true)
	default:
		choice.sendCode = new(in.offer("A review is better when the model sees the script about to run and the lines " +
			"just changed. Send such code to " + choice.BaseURL + "?"))
	}
	in.model = choice
	return nil
}

// vet has the model judge a few plain cases, showing progress and the result.
func (in *installer) vet(ctx context.Context, classifier settingsload.Classifier, key string) error {
	in.out.Say("", "Testing "+classifier.Model+" on some plainly harmful and harmless calls.")
	passed, err := screenModel(ctx, in.errs, classifier, key)
	if err == nil {
		in.out.Say("", passed)
	}
	return err
}

// save puts the choice in automode's settings. A key's variable is cleared if the choice has none.
func (m *modelChoice) save(edit *installEdit) error {
	settings, err := edit.ownSettings()
	if err != nil {
		return err
	}
	set := func(key string, value any) { err = cmp.Or(err, settings.Set([]string{"classifier", key}, value)) }
	set("baseUrl", m.BaseURL)
	set("model", m.Model)
	if m.KeyVariable != "" || settings.Get("classifier", "apiKeyEnv").Exists() {
		set("apiKeyEnv", m.KeyVariable)
	}
	if m.sendCode != nil {
		set("sendCode", *m.sendCode)
	}
	return err
}
