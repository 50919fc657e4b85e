package record

// A Precedent is the cause of the same failure in relay's own agent on the same framework.
type Precedent struct {
	// Framework and Version name the package in which it was traced.
	Framework string `json:"framework"`
	Version   string `json:"version"`
	// Flagged is true, and there is no cause, if the framework does report it, in a stop reason or state.
	Flagged bool   `json:"flagged,omitempty"`
	Title   string `json:"title,omitempty"`
	Where   string `json:"where,omitempty"`
	Why     string `json:"why,omitempty"`
	// Remedy is empty if no setting is known to avoid it.
	Remedy string `json:"remedy,omitempty"`
	// OtherVersion is that of the agent which failed, if it is known and is not Version.
	OtherVersion string `json:"other_version,omitempty"`
}
