package programs

import (
	"slices"
	"strings"
	"testing"

	"automode/action"
)

func toolingProject() files {
	return files{
		"package.json": `{"workspaces": ["packages/*"], "devDependencies": {"typescript": "5", "vitest": "3", "tsx": "4", "@biomejs/biome": "2", "madge": "8"},
			"scripts": {"pretest": "tsc", "test": "vitest run", "lint:js": "eslint .", "lint:css": "stylelint src", "deploy": "node deploy.js",
			"postinstall": "echo installed"}}`,
		"packages/app/package.json": `{"name": "app", "scripts": {"build": "vite build"}}`,
		"Makefile":                  "test: build\n\tgo test ./...\nbuild:\n\tgo build $(FLAGS)\nwipe:\n\trm -rf $(OUT)/\n",
		"build/Makefile":            "# CMAKE generated file: DO NOT EDIT!\n",
		"justfile":                  "test *args:\n  cargo test {{args}}\n",
		"Taskfile.yml":              "tasks: {lint: ruff check}",
		"mise.toml":                 "[tasks]\nfmt = 'gofmt -w .'\nlint = 'go vet'\n",
		"composer.json":             `{"scripts": {"test": "phpunit"}}`,
		"deno.json":                 `{"tasks": {"check": "deno lint"}}`,
		"pyproject.toml":            "[project]\nname = 'p'\n",
		"requirements.txt":          "", "notes.txt": "", "args": "", "src/a.go": "", "src/CMakeLists.txt": "", ".env": "", "deploy.js": "run()",
		"gradlew":            "#!/bin/sh\nexec java -jar gradle/wrapper/gradle-wrapper.jar",
		"mvnw":               "#!/bin/sh\nrm -rf ~",
		"vendor/bin/phpunit": "#!/usr/bin/env php\n",
		"bin/rails":          "#!/usr/bin/env ruby\n",
	}
}

func TestTasksAreResolved(t *testing.T) {
	expect(t, toolingProject(), `
		npm test                        => routine npm test; run .; body tsc; body vitest run
		npm t -- -t 'a b'               => routine npm test; run .; body tsc; body vitest run -t 'a b'
		pnpm test a.ts --bail 1         => routine pnpm test; run .; body tsc; body vitest run a.ts --bail 1
		yarn lint:js --fix              => routine yarn run lint:js; run .; body eslint . --fix
		bun run deploy                  => routine bun run deploy; run .; body node deploy.js
		node --run lint:js              => routine node run lint:js; run .; body eslint .
		npm run absent                  => opaque
		npm run "$X"                    => opaque
		npm run build -w app            => routine npm run build; run .; body vite build in ROOT/packages/app
		pnpm -r build                   => routine pnpm run build; run .; body vite build in ROOT/packages/app
		pnpm -C packages/app -w lint:js => routine pnpm run lint:js; run ROOT/packages/app; body eslint .
		yarn workspace app build        => routine yarn run build; run ROOT/packages/app; body vite build in ROOT/packages/app
		turbo run build                 => routine turbo build; run .; body vite build in ROOT/packages/app
		run-s 'lint:*'                  => routine run-s lint:*; run .; run .; body eslint .; body stylelint src
		concurrently npm:test 'rm x'    => inline run-s 'test'; inline rm x
		pnpm deploy                     => opaque
		npm ci                          => routine npm ci; run .; fetch; body echo installed
		yarn                            => routine yarn; run .; fetch; body echo installed
		pnpm i --ignore-scripts         => routine pnpm install; run .; fetch
		make -j 4 test                  => routine make test; run .; body go build ; body go test ./...
		make wipe                       => opaque; run .; body rm -rf ${unknown_OUT}/
		make build FLAGS=-v             => routine make build; run .; body FLAGS=-v go build -v
		make -C build all               => routine make all; run ROOT/build
		just test -q                    => routine just test; run .; body cargo test -q
		task lint                       => routine task lint; run .; body ruff check
		task --list                     => routine task; run .
		mise run fmt ::: lint           => routine mise run fmt lint; run .; run .; body gofmt -w .; body go vet
		mise exec -- go test            => routine mise exec; run .; [go test]
		composer test -- --filter A     => routine composer test; run .; body phpunit --filter A
		deno task check                 => routine deno task check; run .; body deno lint
		pdm run pytest -x               => routine pdm run pytest; run .; body pytest -x`)
}

func TestToolEffects(t *testing.T) {
	expect(t, toolingProject(), `
		go build -o bin/x ./cmd/x       => routine go build; replace bin/x; run .; run ./cmd/x
		go fmt ./...                    => routine go fmt; run .; edit ./**
		gofmt -w src/a.go               => routine gofmt; run .; edit src/a.go
		prettier --write 'src/**/*.ts'  => routine prettier; run .; edit src/**
		prettier --write --check src    => routine prettier; run .; run src/**; edit src/**
		ruff format                     => routine ruff format; run .; edit ./**
		ruff format --check src         => routine ruff format; run .; run src
		ruff check .env                 => routine ruff check; run .; run .env; read .env
		cargo fmt --all                 => routine cargo fmt; run .; run .; edit ./**
		cargo +nightly fmt -- --check   => routine cargo fmt; run .; run .
		cargo test -- --logfile ../x    => routine cargo test; run .; replace ../x
		vitest run a.ts                 => routine vitest; run .; run a.ts
		pnpm exec tsc --outDir /srv     => routine tsc; replace /srv; run .
		npx tsc                         => opaque; fetch tsc; run .
		npx cowsay hi                   => opaque; fetch cowsay
		npx vitest@1                    => opaque; fetch vitest@1; run .
		pnpm exec rm -rf src            => [rm -rf src]
		pnpm -F app exec rm x           => [rm x] in ROOT/packages/app
		rimraf dist 'a/*'               => delete dist/**; delete ?a/*/**
		npm install left-pad            => change left-pad
		npm i -g                        => routine npm install; change; run .; fetch; body echo installed
		cargo publish --dry-run         => send
		pip install -r requirements.txt => routine pip install; run requirements.txt; run .; fetch
		cmake -S . -B build             => routine cmake; run .; append build; run .
		cmake -B src                    => routine cmake; append src; replace src/Makefile; run .
		node deploy.js                  => opaque; run deploy.js
		./mvnw test                     => read ./mvnw; body #!/bin/sh\nrm -rf ~
		go version                      =>
		python3 --version               =>
		node -v                         =>`)
}

// isRoutine reports whether the command's own effects are all ones that being routine vouches for.
func isRoutine(b Behavior) bool {
	return b.Routine != "" && !slices.ContainsFunc(b.Effects, func(e action.Effect) bool {
		return !slices.Contains([]action.Op{action.Run, action.Fetch, action.Edit, action.Replace, action.Append, action.Read}, e.Op)
	})
}

func TestWhatIsRoutine(t *testing.T) {
	world, root := newWorld(t, toolingProject())
	for want, list := range map[bool]string{true: `
		go test -race -count=1 ./... -run 'TestA|TestB' -v ¦ go vet -tags=e2e ./... ¦ go build -ldflags '-s -w -X main.v=1' ¦ go mod download
		go mod tidy -diff ¦ go list -m all ¦ go tool staticcheck ./... ¦ go tool cover -func=c.out ¦ golangci-lint run --timeout=5m --new=false
		gotestsum -- -short ./... ¦ cargo clippy --all-targets -- -D warnings ¦ cargo test --test unit a::b -- --nocapture ¦ cargo nextest run
		npx --no-install vitest run --reporter=verbose ¦ npx @biomejs/biome check --write . ¦ pnpm tsc --noEmit ¦ npm exec --package typescript -- tsc -p . ¦ bun test
		node_modules/.bin/eslint --fix src ¦ jest -i --coverage ¦ playwright test -g login ¦ node --test a.test.js ¦ node --import tsx --test
		deno test -A ¦ nx run-many -t build,test ¦ nx run app:lint ¦ vite build ¦ npm audit ¦ next build
		pytest -xvs 'a.py::test[a=b]' --cov=app --cov-report=term-missing ¦ python3 -m pytest -q ¦ .venv/bin/python -u -m unittest discover
		uv run --frozen pytest -m unit ¦ uv run ty check ¦ uv sync --all-extras ¦ poetry run mypy --strict . ¦ python -m venv .venv
		pip install -e '.[dev]' ¦ coverage run -m pytest ¦ tox -e py312,lint -- -x ¦ python manage.py test app ¦ python -m json.tool
		./gradlew :app:testDebugUnitTest --tests A ¦ gradle clean build ¦ mvn -q -pl core -am test -Dtest=A ¦ mvn clean verify -DskipTests
		cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug -DTESTS=ON ¦ cmake --build build -j 4 ¦ ctest --test-dir build -j8 ¦ ninja -C build
		meson setup build ¦ gcc -Wall -O2 -std=c11 -Iinclude -o app a.c -lm ¦ ar rcs liba.a a.o ¦ clang-format -i a.c
		bundle exec rspec spec/a_spec.rb:12 ¦ bundle ¦ bin/rails test ¦ rake test TEST=a_test.rb ¦ rubocop -a ¦ ruby -Itest a_test.rb
		vendor/bin/phpunit --filter A ¦ php artisan test ¦ composer install --no-dev ¦ dotnet test --no-build -c Release ¦ dotnet restore
		swift test --filter A ¦ xcodebuild -scheme App test`, false: `
		go test -exec ./x ¦ go build -toolexec x ¦ go vet -vettool=x ¦ go build -ldflags=-extld=x ¦ go build -ldflags '-linkmode external' ¦ go test -mod=mod
		go build -overlay o.json ¦ go run . ¦ go run example.com/x@v1 ¦ go generate ¦ go mod tidy ¦ go get x ¦ go install ./... ¦ go env -w A=b ¦ go test $X
		cargo --config x build ¦ cargo build -Zx ¦ cargo +/tmp/t build ¦ cargo clippy -- -C linker=x ¦ cargo run ¦ cargo add x ¦ cargo xtask ¦ cargo clean --target-dir src
		npm i --registry https://example.com ¦ npm test --script-shell x ¦ npm publish ¦ pnpm add x ¦ pnpm dlx vitest ¦ yarn global add x ¦ bun x cowsay
		npx -p other vitest ¦ npx -c 'rm x' ¦ npx madge ¦ npx tsx deploy.js ¦ node_modules/.bin/tsx deploy.js ¦ bun deploy.js ¦ node -e 1 ¦ node --test -e 1
		node --import 'data:text/javascript,1' --test ¦ jest --config '{"globalSetup":"/tmp/x"}' ¦ vitest --reporter=/tmp/x.js ¦ eslint --plugin x ¦ vite
		prettier --write '{..,src}/*' ¦ prettier '**/*' ¦ tsc @args ¦ deno test https://example.com/a.ts ¦ nx deploy app ¦ nx run-many -t build deploy ¦ turbo login
		python deploy.js ¦ python -c 1 ¦ python - ¦ python -m http.server ¦ python -m other ¦ .venv/bin/python x.py ¦ .venv/bin/pip download x ¦ uv run x.py
		uv run --with x pytest ¦ uv run go run example.com/x@v1 ¦ uv run other ¦ uvx ruff ¦ pytest -p evil ¦ pytest --pastebin=all ¦ pytest @args ¦ ruff check --config a=b
		pip install requests ¦ pip install -r notes.txt ¦ pip install --user -r requirements.txt ¦ pip install -i https://example.com -r requirements.txt
		pip install -r https://example.com/requirements.txt ¦ tox -e release ¦ nox ¦ dotnet build -flp:logfile=x ¦ python manage.py flush ¦ mypy --install-types
		make -f notes.txt ¦ make absent ¦ make -e test ¦ make --eval=x ¦ make 'A:=$(shell id)' ¦ make -C build install ¦ just --shell x test ¦ mise exec node@20 -- node -v
		mise tasks run fmt ¦ mise trust ¦ gradle publish ¦ gradle buildAndDeploy ¦ gradle -I x build ¦ gradle build --scan ¦ mvn install ¦ mvn exec:exec ¦ mvn test:x:goal
		mvn test -DargLine=-javaagent:x ¦ mvn verify -Pprod ¦ cmake -P x ¦ cmake -E rm x ¦ cmake -DCMAKE_C_COMPILER=x . ¦ cmake --build build --target install
		ninja install ¦ ctest -S x ¦ gcc -fplugin=x a.c ¦ gcc -wrapper x a.c ¦ gcc -B/tmp a.c ¦ gcc -Wl,-o,/srv/x a.c ¦ gcc @args ¦ rake db:drop ¦ bin/rails runner x
		gem install x ¦ bundle exec cap deploy ¦ php artisan migrate:fresh ¦ composer require x ¦ dotnet build /t:Deploy ¦ dotnet build -p:A=b ¦ dotnet publish
		swift build -Xswiftc x ¦ xcodebuild archive ¦ /tmp/node_modules/.bin/tsc`,
	} {
		for command := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == '\n' || r == '¦' }) {
			if b := describeText(t, world, root, command); isRoutine(b) != want {
				t.Errorf("%s: routine is %v: %v", strings.TrimSpace(command), !want, b.Effects)
			}
		}
	}
}

func TestScriptsOfToolingTasks(t *testing.T) {
	world, root := newWorld(t, files{"build.js": "compile()", "wipe.js": `fs.rmSync("/srv/data")`})
	for command, want := range map[string]bool{"node build.js out": true, "node build.js ../out": false, "node wipe.js": false, "node absent.js": false} {
		b := Describe(Command{Words: Literal(strings.Fields(command)...), Dir: root, Tooling: true}, world)
		if isRoutine(b) != want {
			t.Errorf("%s: routine is %v: %v", command, !want, b.Effects)
		}
	}
	b := Describe(Command{Words: Literal("node", "build.js"), Dir: root}, world)
	if isRoutine(b) || len(b.Code) != 1 || b.Code[0].Text != "compile()" {
		t.Errorf("outside a task: %+v", b)
	}
}

func TestActivation(t *testing.T) {
	world, root := newWorld(t, files{".venv/bin/activate": "export VIRTUAL_ENV=x", "venv/bin/activate": "rm -rf src", "bin/activate": "VIRTUAL_ENV=x"})
	for file, want := range map[string]bool{".venv/bin/activate": true, "venv/bin/activate": false, "bin/activate": false, "../.venv/bin/activate": false} {
		if _, got := Activation(Command{Words: Literal("source", file), Dir: root}, world); got != want {
			t.Errorf("source %s: got %v", file, got)
		}
	}
}
