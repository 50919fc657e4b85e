package plumbing

// The messages of docs/protocol.md.

// request is any message from relay.
type request struct {
	Type   string   `json:"type"`
	Job    sentJob  `json:"job"`
	ID     int      `json:"id"`
	Result string   `json:"result"`
	Error  string   `json:"error"`
	URL    string   `json:"url"`
	Bodies []string `json:"bodies"`
	ByUser bool     `json:"by_user"`
}

type sentJob struct {
	Job
	Tools []offeredTool `json:"tools"`
}

type offeredTool struct {
	Tool
	Canned *string `json:"canned"`
}

type hello struct {
	Type          string            `json:"type"`
	Protocol      int               `json:"protocol"`
	Name          string            `json:"name"`
	Framework     string            `json:"framework"`
	Version       string            `json:"version"`
	Constructor   string            `json:"constructor"`
	Adapter       string            `json:"adapter"`
	Adapters      map[string]string `json:"adapters,omitempty"`
	DefaultAPI    string            `json:"default_api,omitempty"`
	Runtime       string            `json:"runtime"`
	Language      string            `json:"language"`
	AlwaysStreams bool              `json:"always_streams"`
	Note          string            `json:"note"`
	Memory        string            `json:"memory,omitempty"`
	NoMemory      string            `json:"no_memory,omitempty"`
	Sources       []source          `json:"sources"`
}

type source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type toolCall struct {
	Type      string `json:"type"`
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type done struct {
	Type string `json:"type"`
	Result
	Error      string   `json:"error,omitempty"`
	ErrorClass string   `json:"error_class,omitempty"`
	Panic      string   `json:"panic,omitempty"`
	Trace      []Step   `json:"trace"`
	Outside    []string `json:"outside"`
	NS         times    `json:"ns"`
	PeakRSS    int64    `json:"peak_rss"`
}
