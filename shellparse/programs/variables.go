package programs

import "strings"

// inertVariables take any value. None names a program, a file, a host or further flags.
const inertVariables = `CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS DEBIAN_FRONTEND DEBUG DO_NOT_TRACK FORCE_COLOR GREP_COLOR GREP_COLORS
	LINES LOG_LEVEL LOGLEVEL LS_COLORS NO_COLOR PORT SOURCE_DATE_EPOCH VERBOSE
	GH_NO_UPDATE_NOTIFIER GH_PROMPT_DISABLED GIT_AUTHOR_DATE GIT_COMMITTER_DATE GIT_MERGE_AUTOEDIT GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT
	GH_FORCE_TTY GIT_AUTHOR_EMAIL GIT_AUTHOR_NAME GIT_COMMITTER_EMAIL GIT_COMMITTER_NAME
	CGO_ENABLED GO111MODULE GOAMD64 GOARCH GOARM GODEBUG GOEXPERIMENT GOGC GOMAXPROCS GOMEMLIMIT GOOS GOTRACEBACK
	ASTRO_TELEMETRY_DISABLED DEBUG_PRINT_LIMIT NEXT_TELEMETRY_DISABLED NG_CLI_ANALYTICS NODE_DISABLE_COLORS NODE_NO_WARNINGS NO_UPDATE_NOTIFIER
	NX_DAEMON TURBO_TELEMETRY_DISABLED UV_THREADPOOL_SIZE npm_config_audit npm_config_fund npm_config_loglevel npm_config_progress
	MKL_NUM_THREADS OMP_NUM_THREADS OPENBLAS_NUM_THREADS CUDA_VISIBLE_DEVICES PIP_DISABLE_PIP_VERSION_CHECK PY_COLORS
	PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE PYTHONFAULTHANDLER PYTHONHASHSEED PYTHONUNBUFFERED PYTHONUTF8
	TF_CPP_MIN_LOG_LEVEL TOKENIZERS_PARALLELISM UV_FROZEN UV_LOCKED UV_NO_PROGRESS UV_NO_SYNC UV_OFFLINE
	CARGO_BUILD_JOBS CARGO_INCREMENTAL CARGO_NET_OFFLINE CARGO_PROFILE_DEV_DEBUG CARGO_PROFILE_TEST_DEBUG CARGO_TERM_COLOR
	CARGO_TERM_PROGRESS_WHEN RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_LOG RUST_MIN_STACK RUST_TEST_THREADS
	CMAKE_BUILD_PARALLEL_LEVEL CTEST_OUTPUT_ON_FAILURE CTEST_PARALLEL_LEVEL GTEST_COLOR GTEST_FILTER
	DOTNET_CLI_TELEMETRY_OPTOUT DOTNET_NOLOGO HOMEBREW_NO_AUTO_UPDATE`

// choiceVariables are inert with the values given, or with none.
const choiceVariables = `PAGER=cat GIT_PAGER=cat GH_PAGER=cat GLAB_PAGER=cat MANPAGER=cat AWS_PAGER=cat
	GIT_EDITOR=true,: GIT_SEQUENCE_EDITOR=true,: EDITOR=true,:
	GOTOOLCHAIN=local,auto GOWORK=off GOPROXY=off MPLBACKEND=Agg,agg QT_QPA_PLATFORM=offscreen PYTHONIOENCODING=utf-8,utf8,UTF-8
	PYTHONWARNINGS=ignore,error,default XDEBUG_MODE=off,coverage`

// stageVariables choose the settings, and so the database, that a project's code uses. Only Node's is
// commonly "production" for a mere build.
const (
	stageVariables = "APP_ENV ASPNETCORE_ENVIRONMENT BABEL_ENV DOTNET_ENVIRONMENT FLASK_ENV MIX_ENV NODE_ENV RACK_ENV RAILS_ENV"
	localStages    = "ci dev development Development local test testing Test"
)

// flagVariables hold flags for a toolchain, and are inert with those given. A * ends a prefix.
const flagVariables = `GOFLAGS=-count=*,-mod=mod,-mod=readonly,-mod=vendor,-buildvcs=false,-race,-tags=*,-trimpath,-v,-p=*
	NODE_OPTIONS=--max-old-space-size=*,--max_old_space_size=*,--enable-source-maps,--experimental-vm-modules,--no-deprecation,--no-warnings,--trace-warnings
	RUSTFLAGS=-Dwarnings,-Awarnings,-D,-A,warnings RUSTDOCFLAGS=-Dwarnings,-D,warnings MAKEFLAGS=-j*
	JAVA_OPTS=-Xmx*,-Xms* MAVEN_OPTS=-Xmx*,-Xms* GRADLE_OPTS=-Xmx*,-Xms*`

// InertVariable reports whether the variable may be set for any program without changing what it does.
func InertVariable(name string, value Word) bool {
	if listed(inertVariables, name) {
		return true
	}
	text, known := value.shape()
	if !known {
		return false
	}
	if choices := valueIn(choiceVariables, name); choices != "" {
		return text == "" || isChoice(choices, text)
	}
	if flags := valueIn(flagVariables, name); flags != "" {
		for flag := range strings.FieldsSeq(text) {
			if !isChoice(flags, flag) {
				return false
			}
		}
		return true
	}
	switch {
	case listed(stageVariables, name):
		return text == "" || listed(localStages, text) || text == "production" && listed("NODE_ENV BABEL_ENV", name)
	case listed("LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC LC_TIME", name):
		// In some other encodings a quote or a backslash can be the second byte of a character.
		_, encoding, _ := strings.Cut(text, ".")
		return text == "" || listed("C POSIX", text) || listed("UTF-8 utf-8 utf8 UTF8", encoding) && !strings.Contains(text, "/")
	default:
		return listed("TERM TZ", name) && strings.Trim(text, nameBytes+"+-/") == "" && !strings.HasPrefix(text, "/")
	}
}

// isChoice reports whether text is among choices, which commas separate and of which one that ends
// in * stands for any plain continuation.
func isChoice(choices, text string) bool {
	for choice := range strings.SplitSeq(choices, ",") {
		stem, open := strings.CutSuffix(choice, "*")
		if rest, ok := strings.CutPrefix(text, stem); ok && (rest == "" || open && strings.Trim(rest, nameBytes+",.") == "") {
			return true
		}
	}
	return false
}

// publicVariables say where things are and who is logged in, and never hold a credential.
const publicVariables = `ANDROID_HOME CARGO_HOME CARGO_TARGET_DIR CONDA_DEFAULT_ENV CONDA_PREFIX DISPLAY GEM_HOME GOBIN GOCACHE GOMODCACHE GOPATH
	GOROOT HOME HOSTNAME JAVA_HOME LANG LC_ALL LD_LIBRARY_PATH LOGNAME NODE_PATH NVM_DIR OLDPWD OSTYPE PATH PKG_CONFIG_PATH PWD PYTHONPATH
	RUSTUP_HOME SHELL SHLVL TERM TERM_PROGRAM TMPDIR TZ USER VIRTUAL_ENV VISUAL EDITOR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME`

// PublicVariable reports whether the variable's value may be shown.
func PublicVariable(name string) bool {
	return listed(publicVariables, name) || listed(inertVariables, name) || listed(stageVariables, name) || valueIn(flagVariables, name) != ""
}
