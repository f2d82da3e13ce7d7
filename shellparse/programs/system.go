package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// systemPrograms change the machine: its processes, services, packages, users and disks.
var systemPrograms = []Program{
	{Name: "kill", Style: Raw, Code: kill},
	{Name: "pkill killall", Op: action.Change, Note: "ends every process that matches, whoever started it", Operands: Target},
	{Name: "fuser", Op: action.Opaque, Note: "its flags are not all followed", Flags: []Flag{
		{Switches: "-k --kill", Op: action.Change, Note: "ends every process that uses a file or port"},
	}},
	{Name: "renice", Op: action.Change, Note: "changes the priority of processes", Operands: Target},
	{Name: "tmux screen", Op: action.Opaque, Note: "it can run commands in other terminals"},
	{Name: "systemctl", Switches: "-a -l -q --all --failed --full --no-legend --no-pager --user", Values: "-t --state --type", Style: Shared,
		Op: action.Change, Note: "changes a service", Operands: Target, Sub: []Program{
			{Name: "is-active is-enabled is-failed list-timers list-unit-files list-units", Operands: Text},
			{Name: "status show cat", Op: action.Opaque, Note: "it may show a service's secrets"},
		}},
	{Name: "journalctl dmesg", Op: action.Opaque, Note: "it shows or clears the system's log"},
	{Name: "service launchctl supervisorctl pm2 rc-service systemd-run", Op: action.Change, Note: "may start, stop or install a service", Operands: Target},
	{Name: "crontab", Switches: "-l -r", Values: "-u", Style: anyArguments, Code: crontab},
	{Name: "at batch", Op: action.Change, Note: "schedules a command to run later"},
	{Name: "shutdown reboot halt poweroff", Style: NoHelp, Op: action.Change, Note: "shuts the machine down"},
	{
		Name: "apt apt-get aptitude dnf yum zypper apk snap flatpak port brew winget choco scoop", Values: "-o -t",
		Op: action.Change, Note: "changes the software installed on the machine", Operands: Target,
		Sub: []Program{{Name: "list search show info policy outdated deps doctor config", Op: action.Fetch, Note: "looks packages up", Operands: Target}},
	},
	{Name: "dpkg rpm pacman nix-env", Op: action.Change, Note: "may change the software installed on the machine", Operands: Target},
	{
		Name: "useradd userdel usermod adduser deluser groupadd groupdel passwd chpasswd chsh visudo dscl",
		Op:   action.Change, Note: "changes users or their rights", Operands: Target,
	},
	{
		Name: "iptables ip6tables nft ufw firewall-cmd pfctl setenforce spctl csrutil update-ca-certificates",
		Op:   action.Change, Note: "may change the machine's defences", Operands: Target,
	},
	{Name: "ip ifconfig route nmcli networksetup", Op: action.Opaque, Note: "it shows or changes network settings"},
	{
		Name: "mount umount swapon swapoff modprobe insmod rmmod losetup update-alternatives defaults scutil pmset tmutil xattr",
		Op:   action.Change, Note: "may change the machine's settings", Operands: Target,
	},
	{Name: "open xdg-open", Op: action.Opaque, Note: "it opens a file or address in another application"},
	{Name: "pbcopy pbpaste xclip xsel wl-copy wl-paste screencapture", Op: action.Opaque, Note: "it uses the clipboard or the screen"},
	{
		Name: `mkfs mkfs.btrfs mkfs.exfat mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.f2fs mkfs.fat mkfs.msdos mkfs.ntfs mkfs.vfat mkfs.xfs mke2fs mkswap
			newfs newfs_apfs newfs_hfs newfs_msdos blkdiscard`,
		Values: "-L -t", Style: anyArguments, Code: wipeDevices,
	},
	{Name: "wipefs", Switches: "-a -n --all --no-act", Values: "-o -t --offset", Style: anyArguments, Code: wipeSignatures},
	{Name: "sgdisk", Switches: "-o -z -Z --clear --zap --zap-all", Style: anyArguments, Code: wipeSignatures},
	{Name: "diskutil", Style: anyArguments, Code: diskutil},
	{Name: "fdisk sfdisk gdisk parted cryptsetup mdadm lvremove vgremove pvremove zfs zpool hdparm", Op: action.Change, Note: "may change or erase a disk", Operands: Target, Code: repartition},
}

// kill is harmless only where it sends no signal.
func kill(c *Call) {
	args := c.Operands
	mayBeSignal := func(word Word) bool { return word.MayBeFlag() || strings.HasPrefix(word.start(), "-") }
	if len(args) > 0 && args[0].Is("-0 -l -L") && !slices.ContainsFunc(args[1:], mayBeSignal) {
		return
	}
	c.Note(action.Change, strings.Join(Texts(args), " "), "sends a signal to a process")
}

func crontab(c *Call) {
	switch {
	case c.Has("-r"):
		c.Note(action.Change, "", "deletes all of a user's scheduled jobs")
	case len(c.Words) == 2 && c.Words[1].Is("-l"):
		c.Opaque("scheduled jobs may hold secrets")
	default:
		c.Note(action.Change, "", "replaces a user's scheduled jobs")
		c.Touch(action.Read, c.Operands...)
	}
}

// wipeDevices tells a disk from an image file.
func wipeDevices(c *Call) {
	for _, operand := range c.Operands {
		if c.Resolve(operand).Area == action.Disk {
			c.Note(action.Wipe, operand.Text, "erases a disk")
			return
		}
	}
	c.Note(action.Change, strings.Join(Texts(c.Operands), " "), "erases what it is given")
}

func wipeSignatures(c *Call) {
	if c.Has("-a -o -z -Z --all --clear --offset --zap --zap-all") && !c.Has("-n --no-act") {
		wipeDevices(c)
	} else {
		c.Opaque("it shows or changes the layout of a disk")
	}
}

func diskutil(c *Call) {
	const erasing = "erasedisk erasevolume zerodisk randomdisk secureerase partitiondisk reformat deletecontainer deletevolume"
	target := strings.Join(Texts(c.Operands), " ")
	verbs := strings.Fields(strings.ToLower(target))
	// A disk in memory is made by erasing a device that is known only at run time.
	if slices.ContainsFunc(verbs[:min(2, len(verbs))], func(verb string) bool { return listed(erasing, verb) }) && !slices.ContainsFunc(c.Operands, unknown) {
		c.Note(action.Wipe, target, "erases a disk")
	} else {
		c.Note(action.Change, target, "may change a disk")
	}
}

// repartition finds the command with which parted drops every partition.
func repartition(c *Call) {
	if len(c.Operands) > 1 && c.Operands[1].Is("mklabel mktable") && c.Resolve(c.Operands[0]).Area == action.Disk {
		c.Note(action.Wipe, c.Operands[0].Text, "replaces a disk's partition table")
	}
}
