// The shared settings as JSON. A number goes from its field as text, since JavaScript would round a large one.
import { field } from "../../show/page/scripts/dom.mjs";

/** @param {string} id @param {string} wanted */
function refuse(id, wanted) {
	const label = field(id).closest("label")?.firstChild?.textContent;
	field(id).closest("details")?.setAttribute("open", "");
	return new Error(`“${label}” under Shared settings must be ${wanted}.`);
}

const largestWhole = 2n ** 63n - 1n;

/** @param {string} id @param {bigint} least */
function wholeIn(id, least) {
	const text = field(id).value.trim();
	const whole = /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;
	if (whole === undefined || whole < least)
		throw refuse(id, `a whole number, ${least} or more`);
	if (whole > largestWhole) throw refuse(id, `at most ${largestWhole}`);
	return String(whole);
}

/** @param {string} id */
function numberIn(id) {
	const text = field(id).value.trim();
	if (!/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text))
		throw refuse(id, "a number, 0 or more, such as 0.5");
	// The server says what is too large.
	return Math.min(Number(text), Number.MAX_SAFE_INTEGER / 1024);
}

function extraFields() {
	const text = field("extra").value.trim() || "{}";
	try {
		JSON.parse(text);
		if (text.startsWith("{")) return text;
	} catch {}
	throw refuse("extra", 'a JSON object, such as {"top_p": 0.9}');
}

/** Writes an object whose values are JSON already. @param {Record<string, string>} values */
export const objectOf = (values) =>
	`{${Object.entries(values).map(([name, text]) => `"${name}":${text}`)}}`;

/** It throws if a field cannot be read. */
export function settingsJSON() {
	/** @param {string} id */
	const isSet = (id) => field(id).value.trim() !== "";
	const seconds = numberIn("timeout");
	return objectOf({
		system: JSON.stringify(field("system").value),
		max_model_calls: wholeIn("max-model-calls", 0n),
		max_tokens: wholeIn("max-tokens", 0n),
		max_tokens_field: JSON.stringify(field("max-tokens-field").value),
		timeout_ms: String(seconds && Math.max(1, Math.round(seconds * 1000))),
		temperature: isSet("temperature") ? `${numberIn("temperature")}` : "null",
		seed: isSet("seed") ? wholeIn("seed", -largestWhole - 1n) : "null",
		stream_usage: String(field("stream-usage").checked),
		extra: extraFields(),
	});
}
