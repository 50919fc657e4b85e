import { serve } from "../plumbing/js/serve.mjs";

// Any of these in the user's shell would upload each run to LangSmith.
for (const name of Object.keys(process.env)) {
	if (/^LANG(CHAIN|SMITH)_TRACING/.test(name)) delete process.env[name];
}

await serve(
	{
		url: import.meta.url,
		name: "langchain-js",
		framework: "langchain",
		constructor: "createAgent",
		adapter: "ChatOpenAI",
		adapterPackage: "@langchain/openai",
		adapters: {
			responses: ["ChatOpenAI", "@langchain/openai"],
			messages: ["ChatAnthropic", "@langchain/anthropic"],
			gemini: ["ChatGoogle", "@langchain/google"],
			converse: ["ChatBedrockConverse", "@langchain/aws"],
		},
		defaultAPI: "responses",
		memory: "MemorySaver",
		streaming: 'stream() in the "messages" mode',
		features: {
			approval: "humanInTheLoopMiddleware",
			restart: "SqliteSaver",
			handoff: "a tool's Command, and a middleware from its docs",
			"agent-tool": "an agent in a tool's function",
			"nested-approval": "the inner agent's middleware",
			overlap: "one agent for all",
		},
		note:
			"It streams through stream(), since its docs have deprecated streamEvents v3. Given an OpenAI model by " +
			"name, as in its quickstart, createAgent speaks Responses; a ChatOpenAI of one's own speaks chat, " +
			"except for a few names such as codex. On chat it sends a reasoning model its system prompt as a " +
			"developer message. A run has no usage total, so the bridge adds up the usage_metadata of its replies, " +
			"a second agent's too. SqliteSaver runs on better-sqlite3 13, where it asks for 12, which would have to " +
			"be compiled or downloaded. On Gemini and Converse it sends only the extra fields that it has an option " +
			"for. ChatBedrockConverse is given a client, since it overwrites the endpoint in clientOptions.",
	},
	() => import("./agent.mjs"),
	(api) => import(`./${api}.mjs`),
);
