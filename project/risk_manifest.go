package project

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// manifest is the way in which a file declares dependencies.
type manifest uint8

const (
	notManifest  manifest = iota
	lineManifest          // every line counts: go.mod, requirements.txt, lock files
	jsonManifest
	tomlManifest
	codeManifest // some lines of a build script count
)

// IsRequirements reports whether the file at path is one of pip's lists, in which Risk notices changes.
func IsRequirements(file string) bool {
	dir, name := path.Split(strings.ToLower(file))
	return (strings.HasSuffix(name, ".txt") || strings.HasSuffix(name, ".in")) &&
		(strings.Contains(name, "requirements") || strings.HasPrefix(name, "constraints") || strings.HasSuffix(dir, "/requirements/"))
}

func manifestOf(file string) manifest {
	name := strings.ToLower(path.Base(file))
	switch name {
	case "go.mod", "go.work", "gemfile", "gemfile.lock", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock",
		"deno.lock", "cargo.lock", "uv.lock", "poetry.lock", "pdm.lock", "pipfile.lock", "pylock.toml", "composer.lock", "package.resolved",
		"packages.lock.json", "packages.config", "dotnet-tools.json", "libs.versions.toml", "conanfile.txt", "environment.yml", ".tool-versions",
		"pubspec.yaml":
		return lineManifest
	case "package.json", "composer.json", "deno.json", "deno.jsonc", "vcpkg.json":
		return jsonManifest
	case "cargo.toml", "pyproject.toml", "pipfile":
		return tomlManifest
	case "setup.py", "setup.cfg", "pom.xml", "package.swift", "cmakelists.txt", "conanfile.py", "directory.packages.props", "directory.build.props":
		return codeManifest
	}
	switch {
	case IsRequirements(file), path.Ext(name) == ".wrap":
		return lineManifest
	case isOneOf(path.Ext(strings.TrimSuffix(name, ".kts")), ".gradle .gemspec .csproj .fsproj .vbproj .cmake"):
		return codeManifest
	}
	return notManifest
}

// dependencies lists what text declares. Of a text that does not parse, such as a patch, every
// line counts that could be a dependency.
func (m manifest) dependencies(text string) []finding {
	const why = "changes the declared dependencies"
	var found []finding
	var doc map[string]any
	switch {
	case m == notManifest:
		return nil
	case m == jsonManifest && json.Unmarshal([]byte(text), &doc) == nil, m == tomlManifest && toml.Unmarshal([]byte(text), &doc) == nil:
		visitLeaves(doc, nil, func(keys []string, value any) {
			if holdsDependencies(keys) {
				found = append(found, finding{why, fmt.Sprintf("%s = %v", strings.Join(keys, "."), value)})
			}
		})
		return found
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		first, _, _ := strings.Cut(line, " ")
		if line != "" && line[0] != '#' && !strings.HasPrefix(line, "//") && first != "module" && first != "go" &&
			(m != codeManifest || namesDependency(line)) && (m != jsonManifest || mayPinPackage(line)) {
			found = append(found, finding{why, line})
		}
	}
	return found
}

// maxManifestDepth is well past any key that declares a dependency. What lies deeper is one value.
const maxManifestDepth = 8

func visitLeaves(node any, keys []string, visit func(keys []string, value any)) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			visitLeaves(item, keys, visit)
		}
		return
	case map[string]any:
		if len(keys) < maxManifestDepth {
			for _, key := range slices.Sorted(maps.Keys(node)) {
				visitLeaves(node[key], append(keys, key[:min(len(key), maxRiskLine)]), visit)
			}
			return
		}
	}
	visit(keys, node)
}

func holdsDependencies(keys []string) bool {
	switch keys[0] {
	case "scripts", "tasks":
		return false
	case "overrides", "resolutions", "pnpm", "packageManager", "workspaces", "require", "require-dev", "repositories", "patch", "replace",
		"source", "packages", "dev-packages", "build-system", "dependency-groups":
		return true
	case "imports":
		return !strings.HasPrefix(keys[len(keys)-1], "#") // with a # it is a package's own alias
	}
	// Cargo's features only switch on what is declared.
	return keys[len(keys)-1] != "features" && slices.ContainsFunc(keys, func(key string) bool {
		return strings.HasSuffix(key, "ependencies") || key == "source" && keys[1] != "coverage" || key == "uv"
	})
}

// mayPinPackage rules out the lines of JSON that are plainly something else: brackets, the package's
// own version, a script, a sentence.
func mayPinPackage(line string) bool {
	key, value, isPair := strings.Cut(strings.TrimRight(line, ","), `": "`)
	if !isPair {
		return strings.Trim(line, "{}[], ") != "" && !strings.HasSuffix(line, "{") && !strings.HasSuffix(line, "[")
	}
	isPhrase := strings.Contains(value, " ") && value[0] >= 'A' && value[0] <= 'z' && value[0] != '^' && !strings.Contains(value, `": `)
	return !isPhrase && key != `"version` && key != `"name`
}

// namesDependency reports whether a line of a build script names a package, a plug-in or a registry.
func namesDependency(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r > 'z' || !isWordByte(byte(r)) }) {
		switch word {
		case "groupId", "artifactId", "version", "url", "classpath", "api", "kapt", "ksp", "id", "maven", "compileOnly", "runtimeOnly",
			"annotationProcessor", "PackageReference", "PackageVersion", "RestoreSources", "add_dependency", "add_runtime_dependency",
			"add_development_dependency", "install_requires", "setup_requires", "extras_require", "requires", "dependency_links",
			"FetchContent_Declare", "ExternalProject_Add", "CPMAddPackage", "GIT_REPOSITORY", "GIT_TAG", "URL":
			// A project's own version is no dependency.
			if word != "version" || strings.HasPrefix(line, "<") {
				return true
			}
		default:
			if strings.HasSuffix(word, "mplementation") || strings.HasSuffix(word, "RuntimeOnly") {
				return true
			}
		}
	}
	// An entry on a line of its own: "requests>=2", or requests in setup.cfg.
	entry := strings.TrimRight(line, ",")
	return strings.Contains(line, ".package(") || strings.ContainsAny(line[:1], `"'`) ||
		isWordByte(line[0]) && !strings.ContainsAny(entry, " (){}/") && (!strings.Contains(entry, "=") || strings.ContainsAny(entry, "<>~") || strings.Contains(entry, "=="))
}
