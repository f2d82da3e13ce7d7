package programs

// languagePrograms take a program in a language of their own.
var languagePrograms = []Program{}
