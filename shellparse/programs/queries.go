package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// queryPrograms report on the machine and its processes.
var queryPrograms = []Program{
	{Name: "ps", Style: Raw, Code: listProcesses},
	{Name: "pgrep", Switches: "-a -c -f -i -l -n -o -q -v -x --count --full --list-full --list-name", Values: "-d -g -G -P -t -u -U", Operands: Text},
	{Name: "whoami id groups logname uname uptime tty locale getconf sw_vers lsb_release vm_stat free pidof who users", Style: onlyText, Operands: Text},
	{Name: "nproc", Switches: "--all", Values: "--ignore", Code: (*Call).printNumber},
	{Name: "hostname", Switches: "-f -i -I -s --fqdn --short"},
	{Name: "printenv", Switches: "-0 --null", Code: printEnvironment},
	{Name: "pstree", Switches: "-a -A -l -n -p -s -T -w", Operands: Text},
	{Name: "top", Switches: "-b -c -H -i", Values: "-d -l -n -o -p -pid -s -stats -u -U -w"},
	{Name: "lsof", Switches: "-a -l -n -P -t -U -w", Values: "-c -d -p -u", Optional: "-F -i -s", Operands: List, Code: listOpenFiles},
	{Name: "ss", Switches: "-4 -6 -a -e -H -l -m -n -o -p -s -t -u -w -x", Operands: Text, Code: refuseHosts},
	{Name: "netstat", Switches: "-4 -6 -a -e -i -l -n -o -p -r -s -t -u -v -W -x", Operands: Text},
	{Name: "vmstat iostat mpstat", Switches: "-a -c -d -h -k -m -s -w -x", Operands: Text},
	{Name: "lscpu lsblk lsmem lsmod lspci lsusb findmnt", Switches: "-a -b -e -f -J -k -l -n -p -t -v", Values: "-o -T", Operands: Text},
	{Name: "getent", Sub: []Program{{Name: "passwd group", Operands: Text}}},
	{Name: "sysctl", Switches: "-a -b -e -h -n -N", Code: readKernelSettings},
	{Name: "nvidia-smi", Switches: "-L -q --list-gpus", Values: "-i --format --query-gpu --query-compute-apps"},
	{Name: "man apropos whatis", Switches: "-f -k -w", Code: manual},
	{Name: "dpkg-query", Switches: "-l -L -s -S -W --list --listfiles --search --show --status", Values: "-f --showformat", Operands: Text},
	{Name: "apt-cache", Sub: []Program{{Name: "search depends madison policy rdepends show showpkg", Switches: "-n --names-only", Operands: Text}}},
}

func printEnvironment(c *Call) {
	if len(c.Operands) == 0 || slices.ContainsFunc(c.Operands, func(name Word) bool { return name.Unknown || !PublicVariable(name.Text) }) {
		c.showsEnvironment()
	}
}

func listOpenFiles(c *Call) {
	for _, word := range c.Words[1:] {
		if strings.HasPrefix(word.Text, "+") && !word.Is("+D +d") || strings.Contains(word.Text, "@") {
			c.Opaque(word.Text + " is not understood")
		}
	}
}

// refuseHosts keeps a filter to ports, as looking up a host's name sends that name away.
func refuseHosts(c *Call) {
	for _, operand := range c.Operands {
		if operand.Unknown && operand.Sample == "" || strings.Contains(operand.Text, ".") {
			c.Opaque(operand.Text + " may name a host")
		}
	}
}

func readKernelSettings(c *Call) {
	for _, operand := range c.Operands {
		if operand.Unknown || strings.Contains(operand.Text, "=") {
			c.Note(action.Change, operand.Text, "changes a setting of the kernel")
		}
	}
}

// manual formats a file, and runs what that asks for, if it is given a path.
func manual(c *Call) {
	for _, operand := range c.Operands {
		if operand.Unknown || strings.Contains(operand.Text, "/") || c.isFile(operand) {
			c.Opaque(operand.Text + " may be a file")
		}
	}
}
