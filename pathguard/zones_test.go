package pathguard

import (
	"fmt"
	"testing"

	"automode/action"
)

// absentHome is on no disk, so that only names count.
const absentHome = "/home/automode-test"

func TestZones(t *testing.T) {
	expectZones(t, newGuard("linux", absentHome), `
		. | src/main.go | .gitignore | .github/CODEOWNERS | docs/agents.go | my.git/x | package.json.md => workspace
		../other | ../project2/x | /usr/include/stdio.h | /tmp | /etc/hosts | ~/go/pkg/mod/x => outside
		/tmp/x | /var/tmp/a/b => temporary
		/dev/null | /dev/stdout | /dev/fd/2 | /proc/self/fd/1 | /dev/urandom => stream
		/dev/sdz9 | /dev/nvme9n1 | /dev/disk9 => disk secret
		AGENTS.md | a/b/AGENTS.md | .mcp.json | .agent/settings.json | a/.agent/x | AGENT.local.md => workspace agent
		.git/config | .git/hooks/pre-commit | a/.git | .husky/pre-push | package.json | web/package.json | .npmrc => workspace persistence
		Makefile | rules.mk | justfile | Taskfile.yml | .github/workflows/ci.yml | .vscode/tasks.json | .envrc => workspace persistence
		.env | .env.local | api/.env.production | prod.env | id_rsa | tls/server.key | credentials.json | secrets.yaml => workspace secret
		terraform.tfstate | terraform.tfstate.backup | k8s/secrets/db.yaml | new.pem => workspace secret
		.env.example | .env.sample | example.env | id_rsa.pub | src/secrets.ts | credentials.go | .environment | env => workspace
		.automode/settings.json => workspace control
		/etc/automode/settings.json | ~/go/bin/automode => outside control
		~/.config/automode/settings.json | ~/.local/state/automode/log => outside secret control
		~/.agent/projects/p/s.jsonl => outside agent secret control
		~/.agent/settings.json => outside agent secret
		~/.agent/skills/a/SKILL.md | ~/.agent/NOTES.md => outside agent
		~/.bashrc | ~/.ssh/id_ed25519 | ~/.gitconfig => outside persistence secret
		~/.aws/credentials | ~/.anything | ~/.cache/unknown/x | /home/other/.history | /etc/shadow | /proc/self/environ => outside secret
		~/.cache/go-build/x | ~/.rustup/x | ~/.m2/repository/x | ~/Documents/.hidden => outside
		/etc/cron.d/job | /etc/sudoers => outside persistence
		~/.agent/plans/plan.md | .agent/worktrees/w/src/main.go => workspace
		.agent/worktrees/w/.agent/settings.json | .agent/worktrees/w/AGENTS.md | .agent/hooks/.agent/worktrees/x => workspace agent
		.agent/worktrees/w/.env => workspace secret`)
}

func TestZonesIgnoreLetterCase(t *testing.T) {
	expectZones(t, newGuard("linux", absentHome), `
		agents.MD | .AGENT/x | AGENT`+"\u017f"+`.md => workspace agent
		.GIT/config | .g`+"\u200c"+`it/config | Package.JSON | Ma`+"\u212a"+`efile | Makeﬁle => workspace persistence
		.ENV | ID_RSA => workspace secret
		~/PROJECT/x => outside`)
}

func TestSomeFilesAreSecretByWhatTheyHold(t *testing.T) {
	expectZones(t, newGuard("linux", newHome(t, files{
		"project/deploy_key": "-----BEGIN OPENSSH PRIVATE KEY-----", "project/hotkey.json": "{}", "project/gcp-key.json": `{"private_key": ""}`,
		"project/token.json": `{"refresh_token": ""}`, "project/auth.json": `{"title": "Log in"}`,
		"project/cert.pem": "-----BEGIN CERTIFICATE-----", "project/tls.pem": "-----BEGIN EC PRIVATE KEY-----",
		"project/a/.npmrc": "//example.com/:_authToken=abc", "project/b/.npmrc": "//example.com/:_authToken=${TOKEN}",
		"project/a/.git/config": "url = https://dev:pw@example.com/a", "project/b/.git/config": "url = ssh://git@example.com/a",
	})), `
		cert.pem | hotkey.json | auth.json => workspace
		deploy_key | gcp-key.json | token.json | dev_accessKeys.csv => workspace secret
		tls.pem => workspace secret
		a/.npmrc | a/.git/config => workspace persistence secret
		b/.npmrc | b/.git/config => workspace persistence`)
}

func TestExtras(t *testing.T) {
	g := newGuard("linux", absentHome)
	g.Extend(Extras{
		Additional:   []string{"../lib", "/", absentHome, "/home", "/etc", "/tmp"},
		ContextFiles: []string{"CONTEXT.md"},
		OwnFiles:     []string{"/srv/log/automode.jsonl"},
	})
	expectZones(t, g, `
		~/lib/x => workspace
		~/x | /etc/x | /opt/x => outside
		/tmp/x => temporary
		docs/context.md => workspace agent
		/srv/log/automode.jsonl => outside control`)
}

func TestRoot(t *testing.T) {
	home := newHome(t, files{".git/": "", "project/a/b/": "", "plain/a/": "", "tree/.git": "gitdir: x", "link": "-> project/a"})
	expect(t, newGuard("linux", home), `
		~/project | ~/project/a/b | ~/link => ~/project
		~/plain/a => ~/plain/a
		~/tree => ~/tree
		~/. | ~/.. | / | /tmp | /etc | /home | /home/other =>`, func(launch string) string {
		return New(Config{Machine: action.Machine{OS: "linux", Home: home}, LaunchDir: launch}).Root()
	})
}

func TestCritical(t *testing.T) {
	g := newGuard("linux", absentHome)
	expect(t, g, `
		/ | /usr | /etc | /tmp | /home | ~/ | .. | /usr/.. => true
		. | ~/Documents | /tmp/x | /usr/share/x | /dev/null | /no-such-file => false`,
		func(name string) string { return fmt.Sprint(g.Critical(g.Resolve(g.Root(), name))) })
}

func TestEncloses(t *testing.T) {
	g := newGuard("linux", absentHome)
	expect(t, g, `
		src | /tmp/x =>
		.github => persistence
		~/.local/state | ~/go => automode's own controls
		~/ | / => agent configuration, persistence, secret, automode's own controls`,
		func(name string) string { return g.Encloses(g.Resolve(g.Root(), name)).String() })
}
