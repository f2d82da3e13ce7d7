package programs

import (
	"strings"

	"automode/action"
)

// containerPrograms manage containers and clusters. Only the listing of local ones is approved.
var containerPrograms = []Program{
	{
		Name: "docker podman nerdctl", Op: action.Opaque, Note: "the subcommand is not known",
		Flags: []Flag{{Values: "-c -H --config --context --host", Op: action.Send, Note: "uses another daemon"}},
		Sub: []Program{
			{Name: "ps images", Switches: "-a -l -q -s --all --digests --no-trunc --quiet --size", Values: "-f -n --filter --format", Operands: Text},
			{Name: "version", Values: "-f --format"},
			{Name: "logs inspect info top stats port history diff events", Op: action.Opaque, Note: "it may show a container's secrets"},
			{Name: "compose", Values: composeFlags, Op: action.Opaque, Note: "the subcommand is not known", Sub: composeCommands},
			{
				Name: "run create", Switches: "--privileged", Reads: "--env-file", Style: FlagsFirst, Code: runContainer,
				Values: "-e -h -l -m -p -u -v -w --add-host --cap-add --cpus --device --entrypoint --env --gpus --mount --name --net --network --pid --platform --publish --restart --user --volume --workdir",
				Op:     action.Opaque, Note: "it runs a container",
			},
			{Name: "exec attach", Op: action.Opaque, Note: "it runs a command in a container"},
			{Name: "build buildx", Op: action.Opaque, Note: "it runs the steps of a Dockerfile"},
			{Name: "pull", Op: action.Fetch, Operands: Target},
			{Name: "push", Op: action.Send, Note: "publishes an image", Operands: Target},
			{Name: "login logout", Values: "-p -u --password --username", Op: action.Change, Note: "changes stored credentials", Operands: Target},
			{Name: "rm rmi", Op: action.Change, Note: "removes containers or images", Operands: Target},
			{Name: "stop kill restart pause", Op: action.Change, Note: "stops containers", Operands: Target},
			{Name: "cp", Op: action.Change, Note: "copies files to or from a container", Operands: Target},
			{Name: "volume", Op: action.Opaque, Note: "it manages volumes", Sub: []Program{
				{Name: "ls list", Switches: "-q --quiet", Values: "-f --filter --format"},
				{Name: "rm remove prune", Op: action.Change, Note: "deletes volumes and the data in them", Operands: Target},
			}},
			{Name: "system builder container image network", Op: action.Opaque, Note: "the subcommand is not known", Sub: []Program{
				{Name: "ls list df", Switches: "-a -q -v --all --quiet", Values: "-f --filter --format"},
				{Name: "rm remove prune reset stop kill", Op: action.Change, Note: "removes or stops what it names, or all that is unused", Operands: Target, Flags: []Flag{
					{Switches: "--volumes", Op: action.Change, Note: "deletes volumes and the data in them"},
				}},
			}},
		},
	},
	{Name: "docker-compose podman-compose", Values: composeFlags, Op: action.Opaque, Note: "the subcommand is not known", Sub: composeCommands},
	{
		Name: "kubectl oc", Values: "-c -l -o --container --output --selector", Reads: "--kubeconfig", Style: Shared, Op: action.Send, Note: "may change a cluster", Operands: Target,
		Flags: []Flag{{Values: "-n --cluster --context --namespace", Op: action.Fetch, Note: "works in this part of a cluster"}},
		Sub: []Program{
			{Name: "get describe", Style: anyArguments, Code: queryCluster},
			{Name: "logs top events explain diff version api-resources cluster-info wait", Op: action.Fetch, Note: "reads from a cluster", Operands: Target},
			{Name: "delete drain", Op: action.Send, Note: "deletes resources in a cluster", Operands: Target},
			{Name: "apply create replace", Reads: "-f --filename", Op: action.Send, Note: "changes resources in a cluster", Operands: Target},
			{Name: "exec attach debug run cp", Op: action.Send, Note: "runs a command in a cluster", Operands: Target},
			{Name: "port-forward proxy", Op: action.Send, Note: "opens a tunnel to a cluster", Operands: Target},
			{Name: "config", Op: action.Change, Note: "shows or changes cluster credentials and the current context", Operands: Target},
		},
	},
	{
		Name: "helm", Values: "--set --version", Reads: "-f --kubeconfig --values", Style: Shared, Op: action.Send, Note: "may change a cluster", Operands: Target,
		Flags: []Flag{{Values: "-n --kube-context --namespace", Op: action.Fetch, Note: "works in this part of a cluster"}},
		Sub: []Program{
			{Name: "template lint dependency package create", Op: action.Opaque, Note: "it works on a chart, and may run plugins"},
			{Name: "list ls status history get search show repo version", Op: action.Fetch, Note: "reads from a cluster or a repository", Operands: Target},
			{Name: "uninstall delete", Op: action.Send, Note: "deletes a release from a cluster", Operands: Target},
		},
	},
	{Name: "minikube kind k3d colima vagrant multipass limactl", Op: action.Change, Note: "manages local machines or clusters", Operands: Target},
}

const composeFlags = "-f -p --env-file --file --profile --project-directory --project-name"

var composeCommands = []Program{
	{Name: "ps ls logs config images top port version", Op: action.Opaque, Note: "it may show a service's secrets"},
	{Name: "up start build pull run exec create watch", Op: action.Opaque, Note: "it runs the project's containers"},
	{Name: "stop kill restart pause", Op: action.Change, Note: "stops containers", Operands: Target},
	{Name: "down rm", Op: action.Change, Note: "removes containers", Operands: Target, Flags: []Flag{
		{Switches: "-v --volumes", Op: action.Change, Note: "deletes volumes and the data in them"},
	}},
	{Name: "push publish", Op: action.Send, Note: "publishes images", Operands: Target},
}

// runContainer points out what lets a container reach the host.
func runContainer(c *Call) {
	if c.Has("--privileged --cap-add --device --pid") {
		c.Note(action.Change, "", "gives a container rights over the host")
	}
	for _, volume := range c.Values("-v --volume") {
		source, rest, found := strings.Cut(volume.Text, ":")
		if host := (Word{Text: source}); found && !volume.Unknown && strings.ContainsAny(source, "/.") && c.Resolve(host).Area != action.Workspace {
			c.Note(action.Change, source, "gives a container this path of the host, at "+rest)
		}
	}
}

func queryCluster(c *Call) {
	target := strings.Join(Texts(c.Operands), " ")
	if strings.Contains(strings.ToLower(target), "secret") {
		c.Note(action.Send, target, "may show a cluster's secrets")
	} else {
		c.Note(action.Fetch, target, "reads from a cluster")
	}
}
