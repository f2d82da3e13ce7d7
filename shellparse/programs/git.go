package programs

// gitPrograms are git and the clients of its forges.
var gitPrograms = []Program{}
