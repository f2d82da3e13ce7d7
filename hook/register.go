package hook

// Registrar adds automode to a host's settings and removes it.
type Registrar interface{}
