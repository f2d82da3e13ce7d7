package tasks

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

const maxMembers = 300

// Members returns the root of the workspace that the package belongs to, and then its members. It
// returns none if there is no workspace. Exclusions are not applied, so there may be too many.
func (p Package) Members() ([]Package, error) {
	for _, root := range p.withParents() {
		patterns, err := root.memberPatterns()
		if err != nil {
			return nil, err
		}
		if len(patterns) == 0 {
			continue
		}
		members, search := []Package{root}, plan{}
		for _, pattern := range patterns {
			if !strings.HasPrefix(pattern, "!") {
				members = root.collect(&search, members, root.Dir(), strings.Split(path.Clean(pattern), "/"))
			}
		}
		return members, search.err
	}
	return nil, nil
}

func (p Package) memberPatterns() ([]string, error) {
	var workspace struct{ Packages []string }
	text, err := p.tasks.read(p.Dir(), "pnpm-workspace.yaml")
	if err == nil {
		err = yaml.Unmarshal([]byte(text), &workspace)
	}
	if err != nil && !isAbsent(err) {
		return nil, fmt.Errorf("pnpm-workspace.yaml: %w", err)
	}
	list := field(p.doc, "workspaces")
	if list.IsObject() {
		list = field(list, "packages")
	}
	for _, pattern := range list.Array() {
		workspace.Packages = append(workspace.Packages, pattern.Str)
	}
	return workspace.Packages, nil
}

// collect adds the packages that match the rest of a pattern beneath dir.
func (p Package) collect(search *plan, members []Package, dir string, pattern []string) []Package {
	if len(members) > maxMembers || search.visits > 20*maxMembers {
		search.stop("the workspace has more than %d packages, or too many folders to search", maxMembers)
	}
	if !search.enter() {
		return members
	}
	defer search.leave()
	if len(pattern) == 0 {
		member, err := p.tasks.packageIn(dir)
		if err != nil && !isAbsent(err) {
			search.fail("%w", err)
		}
		if err != nil || slices.ContainsFunc(members, func(m Package) bool { return m.file == member.file }) {
			return members
		}
		return append(members, member)
	}
	if strings.ContainsAny(pattern[0], "{(") {
		search.fail("the workspace pattern %q is not understood", pattern[0])
	}
	if !strings.ContainsAny(pattern[0], "*?[") {
		return p.collect(search, members, join(dir, pattern[0]), pattern[1:])
	}
	rest := pattern[1:]
	if pattern[0] == "**" {
		members, rest = p.collect(search, members, dir, rest), pattern
	}
	for _, entry := range p.tasks.list(dir) {
		name := entry.Name()
		if matches, _ := path.Match(pattern[0], name); matches && name != "node_modules" && name[0] != '.' &&
			p.tasks.disk.Resolve(dir, name).IsDir {
			members = p.collect(search, members, join(dir, name), rest)
		}
	}
	return members
}

// Select returns the members of the workspace that filters name, by name or directory. For a filter
// that is anything more (a pattern, dependents, changes since a commit) it returns them all.
func (p Package) Select(filters []string) ([]Package, error) {
	members, err := p.Members()
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, errors.New("the project declares no workspace packages")
	}
	var chosen []Package
	for _, filter := range filters {
		before := len(chosen)
		for _, member := range members {
			if field(member.doc, "name").Str == filter || member.Dir() == path.Join(p.Dir(), filter) {
				chosen = append(chosen, member)
			}
		}
		if len(chosen) == before {
			return members[1:], nil
		}
	}
	if len(filters) == 0 {
		return members[1:], nil
	}
	return chosen, nil
}
