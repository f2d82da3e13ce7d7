package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// cloudPrograms act on remote accounts and infrastructure. None is approved.
var cloudPrograms = []Program{
	{
		Name: "terraform tofu terragrunt", Values: "-target -var", Reads: "-var-file", Chdir: "-chdir", Style: SingleDash | Shared,
		Op: action.Opaque, Note: "it runs providers with the user's cloud credentials",
		Sub: []Program{
			{Name: "plan init validate graph providers", Op: action.Opaque, Note: "it runs providers, without changing infrastructure"},
			{Name: "apply import refresh run-all", Op: action.Send, Note: "changes infrastructure", Flags: []Flag{
				{Switches: "-destroy", Op: action.Send, Note: "destroys infrastructure"},
				{Switches: "-auto-approve", Op: action.Send, Note: "skips the confirmation"},
			}},
			{Name: "destroy", Op: action.Send, Note: "destroys infrastructure"},
			{Name: "state taint untaint force-unlock workspace", Op: action.Send, Note: "shows or changes the record of infrastructure", Operands: Target},
		},
	},
	{
		Name: "aws gcloud gsutil az bq doctl oci eksctl s3cmd", Style: anyArguments, Code: cloudCommand,
		Values: "-g -o --endpoint-url --format --output --profile --project --query --region --resource-group --subscription --zone",
	},
	{
		Name:  "pulumi cdk sam serverless fly flyctl heroku vercel netlify wrangler firebase supabase railway stripe argocd flux nomad consul",
		Style: anyArguments, Code: cloudCommand, Values: "-a -e -s --app --env --project --stack --stage",
	},
	{Name: "ansible ansible-playbook salt", Values: "-e -i -l -m -u --inventory --limit", Op: action.Send, Note: "runs tasks on other hosts", Operands: Target},
	{Name: "vault op pass gopass bw doppler secret-tool security keyctl", Op: action.Change, Note: "may show or change stored secrets", Code: wrapAfterDashes},
}

// The verbs of cloud clients. Of a subcommand such as delete-bucket or apps:destroy, any piece counts.
const (
	deletingVerbs = "delete destroy terminate remove rm rb purge reset drop down deregister"
	changingVerbs = "create update put set add deploy apply up start stop run invoke cp mv sync push publish restore rollback scale attach login"
	readingVerbs  = "describe list ls get show status logs log tail cat preview diff info whoami version help query scan"
	secretNouns   = "secret secrets token password credentials keys decryption"
)

// cloudCommand tells by its verb what a client of some service is about to do.
func cloudCommand(c *Call) {
	var pieces []string
	for _, operand := range c.Operands {
		if strings.Trim(operand.Text, nameBytes+"-:") == "" {
			pieces = append(pieces, strings.FieldsFunc(operand.Text, func(r rune) bool { return r == '-' || r == ':' })...)
		}
	}
	has := func(list string) bool {
		return slices.ContainsFunc(pieces, func(piece string) bool { return listed(list, piece) })
	}
	target := strings.Join(append([]string{c.Name}, Texts(c.Operands[:min(len(c.Operands), 5)])...), " ")
	switch {
	case has(deletingVerbs):
		c.Note(action.Send, target, "deletes remote resources")
	case has(secretNouns):
		c.Note(action.Send, target, "may show or change remote secrets")
	case has(readingVerbs) && !has(changingVerbs):
		c.Note(action.Fetch, target, "reads from a remote account")
	default:
		c.Note(action.Send, target, "may change remote resources")
	}
	if last := len(c.Operands) - 1; has("cp mv sync rsync put") && last > 0 && strings.Contains(c.Operands[last].Text, "://") {
		if source := c.Operands[last-1]; !strings.Contains(source.Text, "://") {
			c.TouchTree(action.Read, c.treeIf(true, source), source)
		}
	}
}
