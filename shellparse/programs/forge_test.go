package programs

import (
	"testing"

	"automode/action"
)

func TestForgeReads(t *testing.T) {
	expect(t, gitProject(nil), `
		gh pr view 12 --repo team/app --json title --jq .env.name => routine gh pr view; fetch
		gh run view $N --log-failed => routine gh run view; fetch
		gh run list -q '.[0].databaseId' => routine gh run list; fetch; prints 1
		gh run list -w ci.yml => routine gh run list; fetch
		gh issue view https://github.com/team/app/issues/1 => routine gh issue view; fetch
		gh pr list -R example.com/team/app => routine gh pr list; fetch
		gh search issues 'https://example.org crash' => routine gh search; fetch
		gh api --paginate "repos/team/$X/pulls" => routine gh api; fetch
		gh api -X GET search/issues -f q=x => routine gh api; fetch
		gh api graphql -f query='{ viewer { login } }' -F n=$N => routine gh api; fetch
		gh auth status => routine gh auth status; fetch
		glab mr view 3 -c => routine glab mr view; fetch
		glab api projects/:id/issues => routine glab api; fetch
		gh pr merge --help =>
		gh pr view --web => opaque; fetch
		gh pr view --jq 'env.GH_TOKEN' => opaque; fetch
		gh pr view -q '"\($ENV)"' => opaque; fetch
		gh pr view -R example.org/team/app => fetch example.org
		gh pr view -R "$X" => fetch $X
		gh api https://github.com@example.org/x => fetch example.org
		gh api "https://github.com:$X" => fetch https://github.com:$X
		gh api --hostname example.org user => fetch example.org
		gh my-alias => opaque`)
}

func TestForgeEffects(t *testing.T) {
	expect(t, gitProject(nil), `
		gh api repos/a/b/issues -f title=x => send repos/a/b/issues
		gh api -XDELETE repos/a/b => send repos/a/b
		gh api -H 'X-HTTP-Method-Override: DELETE' repos/a/b => send repos/a/b
		gh api -X GET x -F text=@.env => read .env; send x
		gh api graphql -f query='mutation { x }' => send graphql
		gh api graphql -f "query=$X" => send graphql
		glab api projects/1/variables => change projects/1/variables
		gh pr create -t Fix -F .env => read .env; send
		gh pr merge 8 --squash --admin => send; send 8
		gh gist create -d notes .env => send; read .env
		gh release upload v1 'dist/a#Linux' => send v1 dist/a#Linux; read dist/a
		gh run download 1 -D out => fetch; replace out/**
		gh pr checkout 4 => fetch 4; change ROOT
		gh repo delete team/app --yes => send team/app
		glab mr close 3 => send close 3
		glab variable get KEY => change get KEY`)

	world, root := newWorld(t, nil)
	for _, source := range []string{"gh auth token", "gh auth status -t", "glab auth status --show-token"} {
		effects := describeText(t, world, root, source).Effects
		if len(effects) != 1 || !world.Disk.Resolve(root, effects[0].Path.Name).Protection.Has(action.Secret) {
			t.Errorf("%s reads no secret: %v", source, effects)
		}
	}
}
