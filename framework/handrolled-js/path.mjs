import { serve } from "../plumbing/js/serve.mjs";

const none = "a plain loop has none";

await serve(
	{
		url: import.meta.url,
		name: "handrolled-js",
		constructor: "a for loop",
		adapter: "fetch",
		memory: "the list of messages",
		streaming: "each content delta",
		features: { overlap: "a list of messages for each request" },
		lacks: {
			approval: none,
			restart: none,
			handoff: none,
			"agent-tool": none,
			"nested-approval": none,
		},
		note: "The plain loop of handrolled, in JavaScript.",
	},
	() => import("./agent.mjs"),
);
