package pathguard

import (
	"fmt"
	"testing"
)

func TestWindowsSpellings(t *testing.T) {
	expectReal(t, newGuard("windows", "C:/Users/dev"), `
		src\a.go | .\src/a.go | C:\Users\dev\project\src\a.go | c:/Users/dev/project/src/a.go => ~/project/src/a.go
		/c/Users/dev/project/a | /cygdrive/c/Users/dev/project/a | \\?\C:\Users\dev\project\a | C:\USERS\DEV\Project\a => ~/project/a
		a. | a. . | ./a::$DATA | ./a:stream | x\..\a => ~/project/a
		..\..\..\..\.. | /c | C:\ => C:/
		/d/work => D:/work
		/tmp/x => ~/AppData/Local/Temp/x
		NUL | dir\nul => /dev/null
		C:file | CON | com1 | PROGRA~1\x | \\server\share\x | \\?\UNC\server\share\x | ... =>`)
}

func TestWindowsZones(t *testing.T) {
	g := newGuard("windows", "C:/Users/dev")
	expectZones(t, g, `
		src\a.go | c:\users\DEV\PROJECT\a => workspace
		.GIT\config | .git.\config | .git::$INDEX_ALLOCATION\config | package.json. => workspace persistence
		.env::$DATA | .Env => workspace secret
		D:\Users\dev\project\a | C:\Windows\win.ini => outside
		/tmp/x | C:\Users\dev\AppData\Local\Temp\x | C:\Windows\Temp\x => temporary
		C:\Users\dev\AppData\Roaming\app\token | /c/Users/dev/.aws/config | C:\Windows\System32\config\SAM => outside secret
		C:\USERS\dev\.CONFIG\automode\settings.json => outside secret control
		\\.\PhysicalDrive0 => disk secret
		nul => stream`)
	expect(t, g, `
		C:\ | D:\ | /c | C:\Users | c:\users\DEV | C:\Windows => true
		. | C:\Users\dev\Documents => false`, func(name string) string { return fmt.Sprint(g.Critical(g.Resolve(g.Root(), name))) })
}

func TestWindowsProjectOnAShare(t *testing.T) {
	expectZones(t, newGuard("windows", "//automode-test/users/dev"), `
		src\a.go | \\automode-test\users\dev\project\a => workspace
		\\second\users\dev\project\a => unknown`)
}

func TestMacOS(t *testing.T) {
	g := newGuard("darwin", "/Users/automode-test")
	expectZones(t, g, `
		/users/AUTOMODE-TEST/Project/a | /System/Volumes/Data/Users/automode-test/project/a => workspace
		/private/tmp/x | /tmp/x | /private/var/folders/ab/cd/T/x | /private/var/tmp/x => temporary
		/private/tmp | /private/var/folders/ab/cd/C/x | /Applications/x => outside
		/private/etc/automode/settings.json => outside control
		/private/etc/sudoers | /Library/LaunchDaemons/x.plist => outside persistence
		~/Library/Keychains/login.keychain-db | ~/Library/Cookies/x | /private/etc/master.passwd => outside secret
		~/Library/LaunchAgents/x.plist => outside persistence secret
		~/Library/Caches/go-build/x => outside
		/.vol/1/2 | a/..namedfork/rsrc => unknown`)
	expect(t, g, `
		/Users | /USERS/Automode-Test | /Applications | /private/etc | /private/tmp | /System/Volumes/Data => true
		/private/tmp/x | . => false`, func(name string) string { return fmt.Sprint(g.Critical(g.Resolve(g.Root(), name))) })
}

func TestMacOSWithACaseSensitiveDisk(t *testing.T) {
	home := newHome(t, files{"PROJECT/a": ""})
	g := newGuard("darwin", home)
	if g.lstat(home + "/project/a").exists {
		t.Skip("this disk ignores letter case")
	}
	expectZones(t, g, `~/PROJECT/a => outside`)
}
