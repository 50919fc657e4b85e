// Follows https://strandsagents.com/docs/user-guide/sdk/quickstart/typescript/, and its guide to streaming.
import { appendFileSync } from "node:fs";
import { Agent, tool } from "@strands-agents/sdk";
import { z } from "zod";

const getWeather = tool({
	name: "get_weather",
	description: "Get the weather in a city.",
	inputSchema: z.object({ city: z.string() }),
	callback: async ({ city }) => {
		const call = { name: "get_weather", arguments: { city } };
		if (city === "Atlantis") {
			const error = `There is no weather station in ${city}.`;
			log({ ...call, error });
			throw new Error(error);
		}
		const result = `It is sunny in ${city}, at 21 degrees.`;
		log({ ...call, result });
		return result;
	},
});

const getTime = tool({
	name: "get_time",
	description: "Get the time of day.",
	inputSchema: z.object({}),
	callback: async () => {
		const result = "It is half past nine.";
		log({ name: "get_time", arguments: {}, result });
		return result;
	},
});

const getAlerts = tool({
	name: "get_alerts",
	description: "Get the weather alerts for a city.",
	inputSchema: z.object({ city: z.string() }),
	callback: async ({ city }) => {
		log({ name: "get_alerts", arguments: { city }, result: "" });
		return "";
	},
});

const agent = new Agent({
	systemPrompt: "You are a helpful assistant.",
	tools: [getWeather, getTime, getAlerts],
	// The default printer would write the answer a second time.
	printer: false,
});

const prompt = "What is the weather in Paris?";
if (process.argv.includes("--stream")) {
	for await (const event of agent.stream(prompt)) {
		if (
			event.type === "modelStreamUpdateEvent" &&
			event.event.type === "modelContentBlockDeltaEvent" &&
			event.event.delta.type === "textDelta"
		)
			process.stdout.write(event.event.delta.text);
	}
} else {
	const result = await agent.invoke(prompt);
	console.log(result.lastMessage);
}

/**
 * Appends a tool's run to the log that `relay grade` reads.
 * @param {{name: string, arguments: object, result?: string, error?: string}} line
 */
function log(line) {
	const file = process.env.RELAY_TOOL_LOG;
	if (file) appendFileSync(file, `${JSON.stringify(line)}\n`);
}
