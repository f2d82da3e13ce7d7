package hook

func isGeminiEvent(name string) bool { return name == "BeforeTool" }
