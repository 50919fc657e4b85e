import { inspect } from "node:util";
import { asText } from "./coerce.mjs";

/**
 * Returns what a user would read on logging an error: its message and causes.
 * @param {unknown} error
 */
export function errorText(error) {
	let text = "";
	const seen = new Set();
	for (
		let link = error;
		link != null && !seen.has(link);
		link = Object(link).cause
	) {
		seen.add(link);
		const message = messageOf(link);
		// Many wrappers repeat their cause's message.
		if (!text.includes(message)) text += text ? `: ${message}` : message;
	}
	// Never empty, which would read as success.
	return text || inspect(error);
}

/**
 * Returns an error's name or, if it has not set one, its class.
 * @param {unknown} error
 */
export function errorClass(error) {
	if (!(error instanceof Error)) return typeof error;
	// LangChain names an error after the provider's code, which may be a number.
	return error.name === "Error" ? error.constructor.name : asText(error.name);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function messageOf(error) {
	if (typeof error === "string") return error;
	if (!(error instanceof Error))
		return inspect(error, { depth: 4, breakLength: Infinity });
	const parts =
		error instanceof AggregateError ? error.errors.map(messageOf) : [];
	return (
		[error.message, ...parts].filter(Boolean).join("; ") || errorClass(error)
	);
}
