// Small helpers for the page and its address.

/** @param {string} selector @param {ParentNode} [within] */
export const find = (selector, within = document) =>
	/** @type {HTMLElement} */ (within.querySelector(selector));

/** An input, a select or a textarea. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`));

/**
 * Makes an element. Its children are nodes or text, never markup, and an attribute that is false is left out.
 * @param {string} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Node | string | false | undefined)[]} children
 */
export function element(tag, attributes = {}, ...children) {
	const made = document.createElement(tag);
	for (const [name, value] of Object.entries(attributes))
		if (value !== false && value !== undefined)
			made.setAttribute(name, value === true ? "" : String(value));
	for (const child of children) if (child) made.append(child);
	return made;
}

/** A text as nodes that wrap between the words of JSON, a path or an identifier. @param {string} text */
export const breakable = (text) =>
	text
		.split(/(?<=[/,:_.=])(?=[^\s\d/,:_.=])/)
		.flatMap((piece, i) => (i ? [element("wbr"), piece] : [piece]));

/** Splits an address such as #matrix?path=eino. @param {string} [hash] */
export function readAddress(hash = location.hash) {
	const [name, ...query] = hash.slice(1).split("?");
	return { name, query: new URLSearchParams(query.join("?")) };
}

/**
 * Writes an address, without the empty values.
 * @param {string} name
 * @param {Record<string, string | null | undefined>} values
 */
export function addressOf(name, values) {
	const query = new URLSearchParams();
	for (const [key, value] of Object.entries(values))
		if (value) query.set(key, value);
	return `#${name}${query.size ? "?" : ""}${String(query).replaceAll("%2C", ",")}`;
}

/**
 * An address with some values changed. An empty one is taken out.
 * @param {Record<string, string | null>} values
 * @param {string} [address]
 */
export function withValues(values, address = location.hash) {
	const { name, query } = readAddress(address);
	/** @type {Record<string, string | null>} */
	const all = {};
	for (const key of query.keys()) all[key] = query.getAll(key).join();
	return addressOf(name, { ...all, ...values });
}

/** The values of a parameter that is on or off. */
export const switchValues = ["1", "0", "true", "false"];

/**
 * Names what an address holds that its view does not know.
 * @param {URLSearchParams} query
 * @param {string[]} free the parameters that take any value
 * @param {Record<string, string[]>} bound the others, with their values
 */
export function problemsIn(query, free, bound) {
	const known = [...free, ...Object.keys(bound)].sort().join(", ");
	return [...query].flatMap(([name, value]) => {
		if (free.includes(name)) return [];
		if (!Object.hasOwn(bound, name))
			return `This link has “${name}”, which is none of ${known}.`;
		return !value || bound[name].includes(value)
			? []
			: `In this link, ${name} cannot be “${value}”, only ${bound[name].join(", ")}.`;
	});
}

/** Adds to what this entry of the history holds. @param {object} values */
export const remember = (values) =>
	history.replaceState({ ...history.state, ...values }, "");

/** Redraws, and gives the focus and the caret to what then has the same id. @param {() => void} redraw */
export function keepingFocus(redraw) {
	const before = /** @type {HTMLInputElement} */ (document.activeElement);
	const { id, selectionStart, selectionEnd } = before ?? {};
	redraw();
	const after = id && !before.isConnected && document.getElementById(id);
	if (!after) return;
	after.focus();
	if (after instanceof HTMLInputElement && selectionStart !== null)
		after.setSelectionRange(selectionStart, selectionEnd);
}

/**
 * Changes the address as a link would, and tells whatever draws from it.
 * @param {string} address
 * @param {{replace?: boolean, state?: unknown}} [how]
 */
export function goTo(address, { replace = false, state = null } = {}) {
	history[replace ? "replaceState" : "pushState"](state, "", address);
	dispatchEvent(new PopStateEvent("popstate", { state }));
}

/** Reports whether a click on a link is to be followed in this tab. @param {MouseEvent} event */
export const isPlainClick = (event) =>
	!(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
