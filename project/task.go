package project

import "automode/project/tasks"

// Tasks returns the tasks seen from dir, an absolute directory.
func (p *Project) Tasks(disk tasks.Disk, dir string) tasks.Reader {
	return tasks.NewReader(disk, dir, p.Root, p.guard.Machine().Home)
}
