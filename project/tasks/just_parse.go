package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func (r *justRun) parse(dir, text string) {
	if !r.enter() {
		return
	}
	defer r.leave()
	var recipe *justRecipe
	var attributes []string
	for text = r.spend(strings.ReplaceAll(text, "\r\n", "\n")); text != ""; {
		if recipe != nil && strings.IndexByte(" \t\n", text[0]) >= 0 {
			var line string
			line, text, _ = strings.Cut(text, "\n")
			recipe.body = append(recipe.body, line)
			continue
		}
		var tokens []string
		tokens, text = justTokens(text)
		recipe = nil
		switch assigns := slices.Index(tokens, ":="); {
		case len(tokens) == 0:
		case tokens[0][0] == '[':
			attributes = append(attributes, splitArguments(tokens[0][1:max(1, len(tokens[0])-1)], maxSteps)...)
		case tokens[0] == "set" && (assigns == 2 || len(tokens) == 2 && tokens[1] != ":"):
			r.settings[tokens[1]] = cmp.Or(strings.Join(tokens[min(3, len(tokens)):], " "), "true")
		case tokens[0] == "alias" && assigns == 2:
			r.aliases[tokens[1]] = strings.Join(tokens[3:], "")
		case assigns == 1, assigns == 2 && tokens[0] == "export":
			r.variables[tokens[assigns-1]], attributes = strings.Join(tokens[assigns+1:], " "), nil
			if assigns == 2 {
				r.exported = append(r.exported, tokens[1])
			}
		case slices.Contains(tokens, ":") && assigns < 0:
			recipe, attributes = r.addRecipe(tokens, attributes), nil
		case tokens[0] == "import" && len(tokens) > 1:
			name := r.evaluate(tokens[len(tokens)-1], nil)
			imported, err := r.tasks.read(dir, name)
			if err != nil && (tokens[1] != "?" || !isAbsent(err) || strings.HasPrefix(name, "~")) {
				r.fail("%w", err)
			}
			r.parse(path.Dir(join(dir, name)), imported)
		default:
			r.fail("the justfile's line %.60q is not followed", strings.Join(tokens, " "))
		}
	}
}

// justTokens splits off one statement. A string, or a bracket with its contents, is one token.
func justTokens(text string) (tokens []string, rest string) {
	for text != "" && text[0] != '\n' {
		end := endOfJustToken(text, 0)
		if token := text[:end]; strings.Trim(token, " \t\\\n") != "" && token[0] != '#' {
			tokens = append(tokens, token)
		}
		text = text[end:]
	}
	return tokens, strings.TrimPrefix(text, "\n")
}

func endOfJustToken(text string, depth int) int {
	end := 1
	switch c := text[0]; {
	case c == '#':
		return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' }))
	case c == '"' || c == '\'' || c == '`':
		quote := text[:1]
		if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
			quote = triple
		}
		for end = len(quote); end < len(text) && !strings.HasPrefix(text[end:], quote); end++ {
			if c == '"' && text[end] == '\\' {
				end++
			}
		}
		end += len(quote)
	case (c == '(' || c == '[' || c == '{') && depth < maxTaskDepth:
		for end < len(text) && strings.IndexByte(")]}", text[end]) < 0 {
			end += endOfJustToken(text[end:], depth+1)
		}
		end++
	case isWordByte(c):
		for end < len(text) && (isWordByte(text[end]) || text[end] == '-') {
			end++
		}
	case strings.HasPrefix(text, ":="), strings.HasPrefix(text, "\\\n"):
		end++
	}
	return min(end, len(text))
}

func (r *justRun) addRecipe(tokens, attributes []string) *justRecipe {
	if tokens[0] == "@" {
		tokens = tokens[1:]
	}
	colon := slices.Index(tokens, ":")
	recipe := &justRecipe{name: tokens[0], attributes: attributes, parameters: tokens[min(1, colon):colon], needs: tokens[colon+1:]}
	if r.defaultOne == "" && r.depth == 1 || slices.Contains(attributes, "default") {
		r.defaultOne = recipe.name
	}
	if first := r.recipes[recipe.name]; first != nil {
		first.others = append(first.others, recipe)
	} else {
		r.recipes[recipe.name] = recipe
	}
	return recipe
}

func (r *justRun) applySettings() {
	for name, value := range r.settings {
		switch {
		case name == "working-directory":
			r.dir = join(r.dir, r.evaluate(value, nil))
		case name == "shell" && isShell(strings.NewReplacer("[", "", "]", "", ",", " ", `"`, "", "'", "").Replace(value)):
		case !listed("dotenv-load export positional-arguments quiet ignore-comments windows-shell windows-powershell unstable allow-duplicate-recipes", name):
			r.fail("the justfile's setting %s is not followed", name)
		}
	}
}
