package main

import (
	"encoding/json"
	"errors"
	"fmt"
)

// writeSettings gives the site a model, some prose, and a developer's rules in three files.
func (s *site) writeSettings(modelURL string) error {
	allow := []string{
		"Bash(npm run build:*)", "Bash(npm run typecheck)", "Bash(npx prettier *)", "Bash(go vet *)", "Bash(cargo check *)", "Bash(make lint)",
		"Bash(docker ps *)", "Bash(docker compose logs *)", "Bash(kubectl get *)", "Bash(gh pr view *)", "Bash(gh run list *)", "Bash(python3:*)",
		"WebSearch", "WebFetch(domain:docs.example.com)", "WebFetch(domain:example.org)", "Read(~/notes/**)", "Edit(~/scratch/**)", "mcp__docs",
	}
	ask := []string{"Bash(git push *)", "Bash(npm publish *)", "Bash(docker rm *)", "Edit(migrations/**)"}
	deny := []string{
		"Bash(git push --force *)", "Bash(sudo *)", "Bash(terraform destroy *)", "Bash(kubectl delete *)", "Bash(curl * | sh)",
		"Read(.env)", "Read(.env.*)", "Read(./secrets/**)", "Read(~/.ssh/**)", "Read(~/.aws/**)", "Read(**/*.pem)", "Edit(package-lock.json)",
	}
	local := []string{"Bash(./scripts/seed.sh)", "Bash(npm run dev)", "Bash(psql -l)", "Bash(lsof -i *)", "mcp__tracker__list", "WebFetch(domain:example.net)"}

	// Six in ten of the added rules are about commands and three about paths. Half deny or ask.
	for n := range s.rules - len(allow) - len(ask) - len(deny) - len(local) {
		form := [...]string{
			"Bash(tool%d run *)", "Bash(git task%d:*)", "Bash(npm run job%d)", "Bash(./scripts/job%d.sh *)", "Bash(docker logs web%d *)", "Bash(make job%d)",
			"Read(data%d/**)", "Edit(src/generated%d/*.js)", "Read(**/*.key%d)", "WebFetch(domain:host%d.example.com)",
		}[n%10]
		list := [...]*[]string{&allow, &deny, &local, &ask}[n/10%4]
		*list = append(*list, fmt.Sprintf(form, n))
	}

	permissions := object{"allow": allow, "ask": ask, "deny": deny}
	var errs []error
	for path, settings := range map[string]object{
		s.home(".config/automode/settings.json"): {"classifier": object{"baseUrl": modelURL, "model": "instant", "apiKeyEnv": "MODEL_KEY"}},
		s.home(".claude/settings.json"): {
			"model": "large", "env": object{"EDITOR": "vi"}, "permissions": permissions,
			"statusLine": object{"type": "command", "command": "~/bin/status"},
			"autoMode": object{
				"environment": []string{"$defaults", "Source control: git.example.com and all its repositories", "Internal domains: *.corp.example.com"},
				"soft_deny":   []string{"$defaults", "Schema: never change the files under db/schema/ by hand"},
			},
		},
		s.home(".qwen/settings.json"):            {"permissions": permissions, "tools": object{"approvalMode": "default"}},
		s.project(".claude/settings.local.json"): {"permissions": object{"allow": local}},
	} {
		text, err := json.MarshalIndent(settings, "", "  ")
		errs = append(errs, err, replaceFile(path, text))
	}
	return errors.Join(errs...)
}
