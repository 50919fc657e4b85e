// An agent on AWS's SDK alone, as installed in the folder that its argument names.
// It names no address, no region and no credentials.
import { createRequire } from "node:module";

const { BedrockRuntime } = createRequire(`${process.argv[2]}/`)(
	"@aws-sdk/client-bedrock-runtime",
);
const client = new BedrockRuntime();
const json = { type: "object", properties: { city: { type: "string" } } };
const tools = [{ toolSpec: { name: "get_weather", inputSchema: { json } } }];
const messages = [
	{ role: "user", content: [{ text: "What is the weather in Paris?" }] },
];

for (;;) {
	const { output, stopReason } = await client.converse({
		modelId: "global.anthropic.claude-sonnet-4-6",
		messages,
		toolConfig: { tools },
	});
	if (stopReason !== "tool_use") {
		console.log(output.message.content.map(({ text }) => text).join(""));
		break;
	}
	const content = output.message.content
		.filter(({ toolUse }) => toolUse)
		.map(({ toolUse: { toolUseId, input } }) => ({
			toolResult: {
				toolUseId,
				content: [{ text: `It is sunny in ${input.city}.` }],
			},
		}));
	messages.push(output.message, { role: "user", content });
}
