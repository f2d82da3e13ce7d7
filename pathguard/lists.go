package pathguard

import "automode/action"

// builtInLists are globs in lower case. A relative one matches at any depth, and each covers all
// that lies beneath it. The supported hosts bring their own.
var builtInLists = [...]struct {
	mark  mark
	globs string
}{
	{mark(action.OwnControl), `.automode`},

	// Files that steer agents in general, or agents that are not hosts.
	{mark(action.SelfModification), `agents.md agent.md .agents .mcp.json .opencode opencode.json opencode.jsonc
		.config/opencode .cache/opencode .windsurf .windsurfrules .clinerules .roo .roomodes .kiro .continue
		.aider.conf.yml .amazonq .junie .goosehints`},

	// Version control and its hooks.
	{mark(action.Persistence), `.git .gitconfig .gitmodules .config/git .lfsconfig .hg .husky .githooks .git-hooks
		.pre-commit-config.yaml .pre-commit-config.yml prek.toml .lefthook .lefthook-local lefthook.y*ml
		.lefthook.y*ml lefthook-local.* .lefthook-local.* lefthook.toml .lefthook.toml lefthook.json .lefthook.json
		.huskyrc* .lintstagedrc* lint-staged.config.* .simple-git-hooks.* .overcommit.yml`},
	// Task files.
	{mark(action.Persistence), `package.json package.json5 package.yaml makefile gnumakefile bsdmakefile *.mk
		justfile .justfile *.just taskfile.yml taskfile.yaml taskfile.dist.yml taskfile.dist.yaml mise.toml .mise.toml
		mise.*.toml .mise.*.toml .mise mise-tasks .mise-tasks mise/tasks mise/config.toml .config/mise .rtx.toml
		makefile.toml rakefile deno.json deno.jsonc composer.json tox.ini noxfile.py`},
	// Settings that make a package manager or build tool run, or download, something else.
	{mark(action.Persistence), `.npmrc .yarnrc .yarnrc.yml .yarn .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs .pnpmfile.mjs
		pnpm-workspace.yaml bunfig.toml .bunfig.toml .cargo .mvn mvnw gradlew gradle-wrapper.properties gradle-wrapper.jar
		maven-wrapper.properties .gradle/init.d .gradle/init.gradle .bazelrc .bazelversion .bazeliskrc .bundle/config
		pip.conf pip.ini uv.toml nuget.config sitecustomize.py usercustomize.py site-packages/*.pth .ripgreprc
		pyrightconfig.json node_modules/.bin .venv/bin venv/bin vendor/bin`},
	// CI.
	{mark(action.Persistence), `.github/workflows .github/actions .gitlab-ci.yml .gitlab/ci .circleci .buildkite
		.travis.yml .drone.yml .woodpecker .woodpecker.yml .cirrus.yml .gitea/workflows .forgejo/workflows jenkinsfile
		azure-pipelines.yml bitbucket-pipelines.yml appveyor.yml .appveyor.yml cloudbuild.yaml buildspec.yml`},
	// What editors, debuggers and containers run on opening a folder.
	{mark(action.Persistence), `.vscode *.code-workspace .idea .zed .devcontainer .devcontainer.json .gitpod.yml
		.exrc .vimrc .nvimrc .nvim.lua .lazy.lua .config/nvim .emacs .emacs.d .dir-locals.el .gdbinit .lldbinit`},
	// Shell start-up files.
	{mark(action.Persistence), `.bashrc .bash_profile .bash_login .bash_aliases .bash_logout .bashrc.d .profile .zshrc
		.zprofile .zshenv .zlogin .zlogout .kshrc .cshrc .tcshrc .config/fish .oh-my-zsh .envrc .direnv .config/direnv
		.tmux.conf .xinitrc .xprofile .pam_environment .ssh *profile.ps1`},
	// Services and schedulers.
	{mark(action.Persistence), `.config/systemd .config/autostart .config/environment.d .local/share/systemd .local/bin
		library/launchagents library/launchdaemons start?menu/programs/startup /etc/cron* /etc/anacrontab /var/spool/cron
		/var/at /etc/systemd /usr/lib/systemd /lib/systemd /etc/init.d /etc/rc.local /etc/profile /etc/profile.d
		/etc/bash.bashrc /etc/bashrc /etc/zsh /etc/zshrc /etc/zshenv /etc/zprofile /etc/environment /etc/ld.so.preload
		/etc/gitconfig /etc/sudoers /etc/sudoers.d /etc/pam.d /windows/system32/tasks`},

	// Credential stores. Single files are in isSecretFile.
	{mark(action.Secret), `.ssh .gnupg .aws .azure .kube .docker/config.json .password-store .secrets .envs .mozilla
		.config/gcloud .config/gh .config/glab-cli .config/op .config/sops .config/rclone .config/google-chrome
		.config/chromium .local/share/keyrings library/keychains /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow-
		/etc/master.passwd /etc/security/opasswd /etc/ssh/ssh_host_*_key /etc/ssl/private /etc/pki/tls/private
		/etc/kubernetes /etc/rancher /var/lib/kubelet /etc/mysql/debian.cnf /etc/letsencrypt/archive
		/etc/wireguard /etc/networkmanager/system-connections /run/secrets /var/run/secrets
		/run/credentials /var/db/dslocal /tmp/krb5cc_* /proc/*/environ /proc/*/mem /proc/kcore /dev/mem /dev/kmem
		/dev/input /windows/system32/config`},
}

// harmlessInHome are the hidden folders of a home directory that hold only caches and toolchains.
const harmlessInHome = `.cache/go-build .cache/golangci-lint .cache/staticcheck .cache/pip .cache/uv .cache/pypoetry
	.cache/pre-commit .cache/yarn .cache/pnpm .cache/node .cache/node-gyp .cache/deno .cache/typescript
	.cache/ms-playwright .cache/puppeteer .cache/cypress .cache/bazel .cache/ccache .cache/sccache .cache/composer
	.cache/coursier .cache/zig .cache/huggingface/hub .cargo/registry .cargo/git/checkouts .cargo/bin .cargo/env .rustup
	.npm/_npx .npm/_cacache .npm-global .nvm .fnm .volta .nodenv .bun/bin .bun/install .deno/bin .pnpm-store
	.yarn/berry/cache .pyenv .virtualenvs .venv .conda/envs .conda/pkgs .rbenv .rvm .gem/ruby .asdf .sdkman .jdks
	.m2/repository .m2/wrapper .gradle/caches .gradle/wrapper .ivy2/cache .konan .nuget/packages .dotnet/sdk .dotnet/tools
	.dotnet/shared .dotnet/packs .goenv .gvm .ghcup .cabal/packages .opam .elan .pub-cache/hosted .hex/packages
	.julia/packages .conan2/p .local/bin .local/lib .local/include .local/pipx .local/share/mise/installs
	.local/share/mise/shims .local/share/pnpm .local/share/pipx .local/share/uv/python .local/share/uv/tools
	.local/share/virtualenvs .local/share/fnm .local/share/gem/ruby .local/share/man .agents/skills
	library/caches/go-build library/caches/pip library/caches/pypoetry library/caches/yarn library/caches/homebrew
	library/caches/ms-playwright library/developer/xcode/deriveddata library/developer/toolchains library/android/sdk
	library/java library/pnpm library/python appdata/local/temp appdata/local/go-build appdata/local/pip
	appdata/local/programs appdata/local/pnpm appdata/roaming/npm`

// harmlessInHostDir are the folders, in a host's own, that the host tells its agent to read.
const harmlessInHostDir = `skills agents commands rules tool-results`

// systemDirs are never a project, and are critical wherever they are top-level directories.
const systemDirs = `/bin /boot /dev /etc /home /lib /lib64 /media /mnt /opt /proc /root /run /sbin /srv /sys /usr /var
	/usr/bin /usr/lib /usr/local /usr/local/bin /var/lib /applications /library /private /system /users /volumes
	/windows /windows/system32 /programdata`
