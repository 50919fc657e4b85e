// The form of a run: its task, paths, provider and settings.
import { field, find } from "../../show/page/scripts/dom.mjs";
import { ask, messageOf } from "./stage.mjs";

/**
 * @typedef {{system: string, max_model_calls: number, max_tokens: number,
 *   max_tokens_field: string, timeout_ms: number, temperature: number | null,
 *   seed: number | null, stream_usage: boolean, extra: object | null}} Settings
 * @typedef {{name: string, base_url: string, model: string, note: string,
 *   example_url?: string, apis: string[], default_api: string,
 *   key_variable: string, has_key: boolean, signs?: boolean,
 *   settings: Settings}} Provider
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

/**
 * What a provider puts into each field that it has a default for.
 * @param {Provider} known
 * @returns {Record<string, string>}
 */
export const defaultsOf = ({ settings, default_api }) => ({
	api: default_api,
	system: settings.system,
	"max-model-calls": String(settings.max_model_calls),
	"max-tokens": String(settings.max_tokens),
	"max-tokens-field": settings.max_tokens_field,
	timeout: String(settings.timeout_ms / 1000),
	temperature: String(settings.temperature ?? ""),
	seed: String(settings.seed ?? ""),
	extra: JSON.stringify(settings.extra ?? {}, null, 1),
	"stream-usage": String(Number(settings.stream_usage)),
});

/** What the user has put into those fields. It outlasts a change of provider. @type {Map<string, string>} */
export const edits = new Map();

/** @returns {Settings} */
export function readSettings() {
	/** @param {string} id */
	const optional = (id) => (field(id).value ? field(id).valueAsNumber : null);
	let extra;
	try {
		extra = JSON.parse(field("extra").value.trim() || "{}");
	} catch {}
	if (typeof extra !== "object" || Array.isArray(extra))
		throw new Error(
			'“Extra fields” under Shared settings must be a JSON object, such as {"top_p": 0.9}.',
		);
	return {
		system: field("system").value,
		max_model_calls: field("max-model-calls").valueAsNumber,
		max_tokens: field("max-tokens").valueAsNumber,
		max_tokens_field: field("max-tokens-field").value,
		timeout_ms: Math.ceil(field("timeout").valueAsNumber * 1000),
		temperature: optional("temperature"),
		seed: optional("seed"),
		stream_usage: field("stream-usage").checked,
		extra,
	};
}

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
	for (const [id, text] of Object.entries(defaultsOf(provider)))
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
 * Asking may start a path's process, so it waits until an API is chosen that a path may lack.
 * @type {Promise<{paths: {name: string, apis: string[] | null}[]}> | undefined}
 */
let described;

/**
 * Returns a test of whether a path speaks the chosen API. Of one that is not built, that is unknown.
 * @returns {Promise<(option: HTMLOptionElement) => boolean | undefined>}
 */
async function askWhoSpeaks() {
	if (find("#api option:checked") !== optionsOf("#api")[0])
		described ??= ask("/paths").then((response) => response.json());
	const paths = (await described?.catch(() => {}))?.paths ?? [];
	return ({ value }) => {
		const apis = paths.find(({ name }) => name === value)?.apis;
		return apis?.length ? apis.includes(field("api").value) : undefined;
	};
}

/** Marks the paths that lack the chosen API. */
async function markPaths() {
	const speaks = await askWhoSpeaks();
	const mark = ` (no ${find("#api option:checked").textContent})`;
	for (const option of [...optionsOf("#path-a"), ...optionsOf("#path-b")]) {
		option.dataset.text ??= option.text;
		const text = option.dataset.text + (speaks(option) === false ? mark : "");
		if (option.text !== text) option.text = text;
	}
}

/** A preselected path that lacks the chosen API gives way to the next that has it. */
async function replaceDefaults() {
	const speaks = await askWhoSpeaks();
	for (const id of ["path-a", "path-b"]) {
		const options = optionsOf(`#${id}`);
		const at = options.findIndex((one) => one.selected && one.defaultSelected);
		if (at >= 0 && speaks(options[at]) === false)
			field(id).value = (options.slice(at).find(speaks) ?? options[at]).value;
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
	if (id in defaultsOf(provider)) edits.set(id, textOf(id));
	if (["base-url", "api-key", "headers", "api"].includes(id)) forgetModels();
	showForm();
});
// A browser cannot point at a bad value inside closed details.
find("#settings").addEventListener(
	"invalid",
	() => find("#settings").setAttribute("open", ""),
	true,
);
find("#list-models").onclick = listModels;
