package programs

import "testing"

func TestReaders(t *testing.T) {
	expect(t, nil, `
		cat -n a - "$X" x$N 'b c' ~/d \; => opaque; read a; read ?$X; read ?x$N; read b c; read ~/d; read ;
	`)
}
