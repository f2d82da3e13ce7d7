package programs

// InertVariable reports whether the variable may be set for any program without changing what it does.
func InertVariable(name string, value Word) bool {
	return listed("NO_COLOR CI", name) && !value.Splits
}
