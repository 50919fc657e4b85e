package spec

// The APIs in which an agent may talk to its model.
const (
	// Chat is OpenAI's chat completions: requests go to BaseURL + "/chat/completions".
	Chat = "chat"
	// Responses is OpenAI's Responses API: requests go to BaseURL + "/responses".
	Responses = "responses"
	// Messages is Anthropic's Messages API: requests go to BaseURL + "/messages".
	Messages = "messages"
	// Gemini is Google's generateContent: requests go to BaseURL + "/models/MODEL:generateContent",
	// or to ":streamGenerateContent?alt=sse".
	Gemini = "gemini"
	// Converse is Amazon Bedrock's: requests go to BaseURL + "/model/MODEL/converse", or to "/converse-stream".
	Converse = "converse"
)

// APIs returns their names, in the order of reports.
func APIs() []string { return []string{Chat, Responses, Messages, Gemini, Converse} }

// Adapters names a path's model client for each API, by the API's name. An empty one says that it lacks that API.
type Adapters map[string]string
