// The form of a run: its task, paths, provider and settings.
import { field, find } from "../../show/page/scripts/dom.mjs";
import { ask, askWhoSpeaks, messageOf } from "./server.mjs";

/**
 * Its fields hold the text of each that it has a default for, by id.
 * @typedef {{name: string, base_url: string, model: string, note: string,
 *   example_url?: string, apis: string[], default_api: string,
 *   key_variable: string, has_key: boolean, signs?: boolean,
 *   fields: Record<string, string>}} Provider
 */

/** @type {Provider[]} */
export const providers = JSON.parse(find("#providers").textContent);
export let provider = providers[0];

/** @param {string} select */
export const optionsOf = (select) => [
	...find(select).querySelectorAll("option"),
];

/** A field's value as text. A box that is ticked gives "1". @param {string} id */
export const textOf = (id) =>
	field(id).type === "checkbox"
		? String(Number(field(id).checked))
		: field(id).value;

/** @param {string} id @param {string} text */
export function setText(id, text) {
	if (field(id).type === "checkbox")
		field(id).checked = ["1", "true"].includes(text);
	else field(id).value = text;
}

/** What the user has put into a provider's fields. It outlasts a change of provider. @type {Map<string, string>} */
export const edits = new Map();

/**
 * What was typed for each provider. A key or header stays with its own, and is never stored.
 * @type {Map<string, string[]>}
 */
const typed = new Map();
const connectionFields = ["base-url", "api-key", "model", "headers"].map(field);

/** @param {string} name */
export function chooseProvider(name) {
	if (find("#run .chips").dataset.chosen)
		typed.set(
			provider.name,
			connectionFields.map((input) => input.value),
		);
	provider = providers.find((known) => known.name === name) ?? provider;
	find("#run .chips").dataset.chosen = provider.name;
	for (const chip of find("#run .chips").querySelectorAll("input"))
		chip.checked = chip.value === provider.name;
	const values = typed.get(provider.name) ?? [
		provider.base_url,
		"",
		provider.model,
		"",
	];
	for (const [i, input] of connectionFields.entries()) input.value = values[i];
	for (const [id, text] of Object.entries(provider.fields))
		setText(id, edits.get(id) ?? text);
	for (const option of optionsOf("#api"))
		option.disabled = !provider.apis.includes(option.value);
	if (!provider.apis.includes(field("api").value))
		field("api").value = provider.default_api;
	find("#live").hidden = provider.name === "stub";
	find("#provider-note").textContent = provider.note;
	field("base-url").placeholder =
		provider.example_url ?? "http://localhost:11434/v1";
	forgetModels();
	showForm();
}

/** The server sends a key of its own to no address that came from here, so an unchanged one is left out. */
export function changedAddress() {
	const address = field("base-url").value.trim();
	return address === provider.base_url ? "" : address;
}

export const readConnection = () => ({
	provider: provider.name,
	base_url: changedAddress(),
	api_key: field("api-key").value,
	headers: field("headers").value.split("\n").filter(Boolean),
	model: field("model").value,
	api: field("api").value,
});

let listing = new AbortController();

/** A list that is shown, or still to come, is of another connection. */
function forgetModels() {
	listing.abort();
	find("#models").replaceChildren();
	find("#models-note").textContent = "";
}

async function listModels() {
	forgetModels();
	listing = new AbortController();
	const { signal } = listing;
	const note = find("#models-note");
	note.textContent = "Asking…";
	try {
		const response = await ask("/models?html", {
			method: "POST",
			body: JSON.stringify(readConnection()),
			signal,
		});
		/** @type {{models: string[]}} */
		const { models } = await response.json();
		signal.throwIfAborted();
		find("#models").replaceChildren(...models.map((name) => new Option(name)));
		note.textContent = `Models found: ${models.length}. “Model” now offers them.`;
		if (models.length === 1) field("model").value ||= models[0];
		field("model").focus();
	} catch (error) {
		if (!signal.aborted) note.textContent = messageOf(error);
	}
}

/**
 * The one mode in which a task exists in the chosen API: "" for both, undefined for none.
 * @param {HTMLElement} task
 * @returns {string | undefined}
 */
export const modeOf = ({ dataset }) =>
	dataset.modes ? JSON.parse(dataset.modes)[field("api").value] : "";

/**
 * Returns a test of whether a path speaks the chosen API. Every path has the first, so that needs no asking.
 * @returns {Promise<(option: HTMLOptionElement) => boolean | undefined>}
 */
async function whoSpeaksIt() {
	const isFirst = () => find("#api option:checked") === optionsOf("#api")[0];
	const speaks = isFirst() ? undefined : await askWhoSpeaks();
	return ({ value }) => speaks?.(value, field("api").value);
}

/** Marks the paths that lack the chosen API. */
async function markPaths() {
	const speaks = await whoSpeaksIt();
	const mark = ` (no ${find("#api option:checked").textContent})`;
	for (const option of [...optionsOf("#path-a"), ...optionsOf("#path-b")]) {
		option.dataset.text ??= option.text;
		const text = option.dataset.text + (speaks(option) === false ? mark : "");
		if (option.text !== text) option.text = text;
	}
}

/** A preselected path that lacks the chosen API gives way to the next that has it. */
async function replaceDefaults() {
	const speaks = await whoSpeaksIt();
	for (const id of ["path-a", "path-b"]) {
		const options = optionsOf(`#${id}`);
		const at = options.findIndex((one) => one.selected && one.defaultSelected);
		if (at < 0 || speaks(options[at]) !== false) continue;
		field(id).value = (options.slice(at).find(speaks) ?? options[at]).value;
		field(id).dispatchEvent(new Event("input", { bubbles: true })); // so that the address follows
	}
}

/** Brings all that follows from the fields into line with them. */
export function showForm() {
	for (const option of optionsOf("#task"))
		option.hidden = modeOf(option) === undefined;
	const task = field("task").value;
	const chosen = find("#task option:checked");
	const only = modeOf(chosen);
	find("#about").textContent =
		only === undefined
			? "It does not happen in this API: choose another scenario, or another API."
			: (chosen.dataset.about ?? "");
	find("#prompt-field").hidden = task !== "";
	find("#url-field").hidden = !task.startsWith("fetch");
	field("stream").disabled = !!only;
	if (only) field("stream").checked = only === "stream";
	const otherwise =
		provider.key_variable && !provider.signs ? "required" : "if it needs one";
	field("api-key").placeholder =
		provider.has_key && !changedAddress()
			? `from ${provider.key_variable}`
			: otherwise;
	markPaths();
}

find("#run form").addEventListener("input", ({ target }) => {
	const { id, name, value } = /** @type {HTMLInputElement} */ (target);
	if (name === "provider" || id === "api") queueMicrotask(replaceDefaults);
	if (name === "provider") return chooseProvider(value);
	if (id in provider.fields) edits.set(id, textOf(id));
	if (["base-url", "api-key", "headers", "api"].includes(id)) forgetModels();
	showForm();
});
find("#list-models").onclick = listModels;
