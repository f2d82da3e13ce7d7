package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"automode/cli/terminal"
	"automode/pathguard"
	"automode/settingsload"
)

func trustCommand() *cli.Command {
	return &cli.Command{
		Name:  "trust",
		Usage: "accept what this repository's settings would permit",
		Description: "A repository can always restrict. Its allow and environment entries, its\n" +
			"additionalDirectories and the allow rules in .automode/ count only once you\n" +
			"trust them, and only until they change.\n\n" + example("automode trust --dry-run", "automode trust"),
		Flags: flags(
			switchFlag("dry-run", "show the entries without accepting them"),
			switchFlag("revoke", "take the trust back"),
		),
		Before: noArguments,
		Action: withSetup(func(c *cli.Context, s *setup) error {
			switch {
			case c.Bool("revoke") && c.Bool("dry-run"):
				return errors.New("give either --revoke or --dry-run")
			case c.Bool("revoke"):
				return revokeTrust(c, s)
			default:
				return grantTrust(c, s)
			}
		}),
	}
}

func grantTrust(c *cli.Context, s *setup) error {
	gate := s.open()
	// A broken file may be the one that forbids trust, or may hide entries.
	if gate.Broken != nil {
		return gate.Broken
	}
	offers := append([]settingsload.Offer{}, gate.Settings.Offers...)
	if !c.Bool("dry-run") {
		if gate.Settings.Forbid.Trust {
			return errors.New("managed settings forbid automode trust; ask your administrator")
		}
		for i := range offers {
			if err := offers[i].Accept(); err != nil {
				return err
			}
		}
	}
	if c.Bool("json") {
		return s.out.JSON(offers)
	}
	for _, offer := range offers {
		printOffer(s.out, offer)
	}
	switch {
	case len(offers) == 0:
		s.out.Say("", "No settings here need trust.")
	case c.Bool("dry-run"):
		s.out.Say("", "Nothing was changed. To accept these entries: automode trust")
	default:
		s.out.Say("", "These entries count until they change. To undo: automode trust --revoke")
	}
	return nil
}

func printOffer(out *terminal.Screen, offer settingsload.Offer) {
	status := out.Paint(terminal.Yellow, "not trusted")
	if offer.Trusted {
		status = out.Paint(terminal.Green, "trusted")
	}
	out.Printf("%s: %s\n", out.Paint(terminal.Bold, terminal.Text(offer.File)), status)
	for i, entry := range offer.Entries {
		if i == 0 || entry.List != offer.Entries[i-1].List {
			out.Say("  ", entry.List)
		}
		out.Say("    - ", entry.Text)
	}
	out.Printf("\n")
}

func revokeTrust(c *cli.Context, s *setup) error {
	files, err := settingsload.RevokeTrust(settingsload.Request{
		Machine: s.machine, Hosts: s.hosts, LaunchDir: s.dir, ProjectRoot: pathguard.New(pathguard.Config{Machine: s.machine, LaunchDir: s.dir}).Root(),
	})
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return s.out.JSON(files)
	}
	if len(files) == 0 {
		s.out.Say("", "Nothing here was trusted.")
	}
	for _, file := range files {
		s.out.Say("", "No longer trusted: "+file)
	}
	return nil
}
