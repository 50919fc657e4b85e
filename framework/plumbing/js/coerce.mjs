// Frameworks pass on whatever a provider sent, such as arguments as an object.
// relay must still be able to decode `done`, or it would blame the path.

/** @param {unknown} value */
export function asText(value) {
	if (value == null) return "";
	return typeof value === "string" ? value : JSON.stringify(value);
}

/** @param {unknown} value */
export function asCount(value) {
	const count = Math.trunc(Number(value));
	return Number.isSafeInteger(count) ? count : 0;
}

/** @param {import("./job.js").Step} step */
export function asStep(step) {
	if (step.kind === "tool") return texts(step);
	return {
		kind: step.kind,
		text: asText(step.text),
		calls: step.calls?.map(texts),
	};
}

/** @param {object} fields */
export function texts(fields) {
	return Object.fromEntries(
		Object.entries(fields).map(([key, value]) => [key, asText(value)]),
	);
}
