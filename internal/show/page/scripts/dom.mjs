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
