package spec

// The APIs in which an agent may talk to its model.
const (
	// Chat is OpenAI's chat completions: requests go to BaseURL + "/chat/completions".
	Chat = "chat"
	// Responses is OpenAI's Responses API: requests go to BaseURL + "/responses".
	Responses = "responses"
	// Messages is Anthropic's Messages API: requests go to BaseURL + "/messages".
	Messages = "messages"
)
