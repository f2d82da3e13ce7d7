package programs

// readerPrograms show files, or facts about them.
var readerPrograms = []Program{
	{Name: "cat", Switches: "-A -b -e -E -n -s -t -T -u -v", Operands: Read},
	{Name: "echo", Style: Raw, Operands: Text},
}
