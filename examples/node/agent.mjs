// A small agent with no dependencies. It reads OPENAI_BASE_URL and OPENAI_API_KEY.

import { appendFileSync } from "node:fs";

/** @type {Record<string, {description: string, properties: object, run: (input: any) => string}>} */
const tools = {
	get_weather: {
		description: "Return the weather in a city.",
		properties: { city: { type: "string" } },
		run: ({ city }) => `It is 18 C and sunny in ${city}.`,
	},
	get_time: {
		description: "Return the current UTC time.",
		properties: {},
		run: () => new Date().toISOString(),
	},
};

const offered = Object.entries(tools).map(
	([name, { description, properties }]) => ({
		type: "function",
		function: {
			name,
			description,
			parameters: {
				type: "object",
				properties,
				required: Object.keys(properties),
			},
		},
	}),
);

/** @param {object[]} messages */
async function complete(messages) {
	const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
	const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
		method: "POST",
		headers: {
			"Content-Type": "application/json",
			Authorization: `Bearer ${OPENAI_API_KEY}`,
		},
		body: JSON.stringify({ model: "gpt-4o-mini", messages, tools: offered }),
		signal: AbortSignal.timeout(10_000),
	});
	const body = await response.text();
	const choice = response.ok && JSON.parse(body).choices?.[0];
	if (!choice) throw new Error(`HTTP ${response.status}: ${body}`);
	if (["length", "content_filter"].includes(choice.finish_reason)) {
		throw new Error(`the reply was cut short: ${choice.finish_reason}`);
	}
	return choice.message;
}

/**
 * Tells relay what really ran.
 * @param {object} run
 */
function logRun(run) {
	const file = process.env.RELAY_TOOL_LOG;
	if (file) appendFileSync(file, `${JSON.stringify(run)}\n`);
}

/** @param {{name: string, arguments: string}} call */
function runTool({ name, arguments: text }) {
	if (!Object.hasOwn(tools, name)) return `error: unknown tool ${name}`;
	try {
		const input = JSON.parse(text || "{}");
		const result = tools[name].run(input);
		logRun({ name, arguments: input, result });
		return result;
	} catch (error) {
		return `error: ${error}`;
	}
}

/** @param {string} prompt */
async function answer(prompt) {
	/** @type {object[]} */
	const messages = [{ role: "user", content: prompt }];
	for (let turn = 0; turn < 8; turn++) {
		const message = await complete(messages);
		if (!message.tool_calls?.length) {
			if (!message.content) throw new Error("the model gave no answer");
			return message.content;
		}
		messages.push(message);
		for (const call of message.tool_calls) {
			const content = runTool(call.function);
			messages.push({ role: "tool", tool_call_id: call.id, content });
		}
	}
	throw new Error("no answer within the limit of 8 model calls");
}

console.log(await answer("What are the weather in Paris and the time?"));
