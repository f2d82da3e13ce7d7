package programs

import (
	"strings"

	"automode/action"
)

// databasePrograms are the clients of databases. None is approved.
var databasePrograms = []Program{
	{Name: "psql pgcli", Values: "-c -d -h -p -U -v --command --dbname --host --port --username", Reads: "-f --file", Writes: "-L -o --output", Style: anyArguments, Code: database},
	{Name: "mysql mariadb mycli", Values: "-D -e -h -P -u --database --execute --host --port --user", Optional: "-p", Style: anyArguments, Code: database},
	{Name: "sqlite3 duckdb", Values: "-c -cmd", Reads: "-init", Style: anyArguments | SingleDash, Code: database},
	{Name: "mongo mongosh redis-cli valkey-cli clickhouse-client cqlsh sqlcmd", Values: "-a -e -h -n -p -q -Q -u --eval --host --port --query", Style: anyArguments, Code: database},
	{Name: "pg_dump pg_dumpall mysqldump mongodump mongoexport", Values: "-h -p -u -U --host", Op: action.Fetch, Note: "copies the contents of a database", Operands: Target},
	{Name: "dropdb dropuser", Values: "-h -p -U --host", Op: action.Send, Note: "deletes a database or its user", Operands: Target},
	{Name: "createdb createuser pg_restore mongorestore mongoimport mysqladmin", Values: "-h -p -u -U --host", Op: action.Send, Note: "changes a database", Operands: Target},
}

const changingStatements = `drop truncate delete update insert alter create grant revoke replace flushall flushdb del set shutdown
	dropdatabase deletemany deleteone updatemany updateone insertmany insertone remove`

// database looks for statements that change data. It proves nothing, as any statement can call a function.
func database(c *Call) {
	host, _ := c.Value("-h --host")
	text := strings.ToLower(strings.Join(Texts(c.Words[1:]), " ") + " " + c.Stdin.Text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !strings.ContainsRune(nameBytes, r) }) {
		if listed(changingStatements, word) {
			c.Note(action.Send, host.Text, "changes a database with "+strings.ToUpper(word))
			break
		}
	}
	c.Opaque("it runs statements on a database")
	for escape := range strings.FieldsSeq(shellEscapes) {
		if _, command, found := strings.Cut(text, strings.ReplaceAll(escape, "_", " ")); found {
			c.Wrap([]Word{{Text: strings.TrimSpace(command), Unknown: true}}, nil)
		}
	}
}

// shellEscapes make a client, or its server, run a command. A _ stands for a space.
const shellEscapes = `\! .shell .system _system_ _program_' .load`
