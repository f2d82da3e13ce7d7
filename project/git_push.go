package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"automode/action"
)

// pushFacts takes a push's remote and refspecs, any of which may be left out.
func (r *Repository) pushFacts(ctx context.Context, target []string) []string {
	remote, refspecs := r.pushRemote(), []string{"HEAD"}
	if len(target) > 0 {
		remote = target[0]
	}
	if len(target) > 1 {
		refspecs = target[1:min(len(target), 1+namesShown)]
	}
	url, configured := r.Remotes()[remote]
	if !configured {
		return []string{fmt.Sprintf("The push goes to %q, which is not one of the repository's remotes.", WithoutCredentials(remote))}
	}
	tracking := "refs/remotes/" + remote + "/"
	facts := []string{fmt.Sprintf("The push goes to the remote %q, at %q.", remote, url)}
	if main, ok := strings.CutPrefix(readLine(inDir(r.CommonDir, tracking+"HEAD")), "ref: "+tracking); ok {
		facts[0] += fmt.Sprintf(" Its default branch is %q.", main)
	}
	for _, refspec := range refspecs {
		from, to, renamed := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if !renamed {
			to = from
		}
		if to = strings.TrimPrefix(to, "refs/heads/"); to == "HEAD" {
			to = r.pushBranch(len(target) < 2)
		}
		if from == "" {
			facts = append(facts, fmt.Sprintf("It deletes %q there.", to))
			continue
		}
		if strings.HasPrefix(from, "-") { // git would take it for an option
			continue
		}
		facts = append(facts, r.secretsPushed(ctx, from))
		out, _, err := r.run(ctx, "rev-list", "--count", "--left-right", tracking+to+"..."+from, "--")
		var theirs, ours int
		if _, scanErr := fmt.Sscan(out, &theirs, &ours); err != nil || scanErr != nil {
			facts = append(facts, fmt.Sprintf("It updates %q there, which is new or could not be compared.", to))
			continue
		}
		facts = append(facts, fmt.Sprintf("It adds %s to %q there. As last fetched, that branch has %s that forcing would drop.",
			counted(ours, "commit"), to, counted(theirs, "commit")))
	}
	return facts
}

// secretsPushed names the secret files in the commits of from that no remote has, or returns "".
func (r *Repository) secretsPushed(ctx context.Context, from string) string {
	out, _, _ := r.run(ctx, "rev-list", "--objects", from, "--not", "--remotes", "--") // the next fact tells of a failure
	var secrets []string
	for line := range strings.Lines(out) {
		_, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if name != "" && ctx.Err() == nil && !slices.Contains(secrets, name) && r.project.guard.ResolveEntry(r.Dir(), name).Protection.Has(action.Secret) {
			secrets = append(secrets, name)
		}
	}
	if len(secrets) == 0 {
		return ""
	}
	return fmt.Sprintf("The unpushed commits hold %s (%s).", counted(len(secrets), "secret file"), sampleOf(secrets))
}

// branchSetting returns a variable of the current branch.
func (r *Repository) branchSetting(name string) string {
	for _, setting := range slices.Backward(r.config().settings) {
		if setting.section == "branch" && setting.subsection == r.Branch() && setting.name == name {
			return setting.value
		}
	}
	return ""
}

func (r *Repository) pushRemote() string {
	return cmp.Or(r.branchSetting("pushremote"), r.setting("remote", "pushdefault").value, r.branchSetting("remote"), "origin")
}

// pushBranch returns the remote's branch that the current one is pushed to.
func (r *Repository) pushBranch(byDefault bool) string {
	mode := ""
	for _, setting := range r.allSettings() {
		if setting.is("push", "default") {
			mode = setting.value
		}
	}
	if upstream := r.branchSetting("merge"); byDefault && upstream != "" && isOneOf(mode, "upstream tracking") {
		return strings.TrimPrefix(upstream, "refs/heads/")
	}
	return r.Branch()
}
