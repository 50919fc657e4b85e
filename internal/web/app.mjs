// The form, and the carrying of replies to the screen. The server renders every result.
export {};

/**
 * @typedef {{system: string, max_model_calls: number, max_tokens: number,
 *   max_tokens_field: string, timeout_ms: number, temperature: number | null,
 *   seed: number | null, stream_usage: boolean, extra: object | null}} Settings
 * @typedef {{name: string, base_url: string, model: string, note: string,
 *   example_url?: string, apis: string[], default_api: string,
 *   key_variable: string, has_key: boolean, settings: Settings}} Provider
 * @typedef {{html?: string, progress?: string, document?: string, error?: string}} Line
 */

/** @param {string} selector @param {ParentNode} [within] */
const find = (selector, within = document) =>
	/** @type {HTMLElement} */ (within.querySelector(selector));

/** An input, a select or a textarea. @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (find(`#${id}`));

/** @param {string} select */
const optionsOf = (select) => [...find(select).querySelectorAll("option")];

/** @param {unknown} error */
const messageOf = (error) =>
	error instanceof TypeError
		? "relay does not answer. Is relay serve still running?"
		: String(error instanceof Error ? error.message : error);

/** @param {string} address @param {RequestInit} options */
async function ask(address, options) {
	const response = await fetch(address, options);
	if (!response.ok) throw new Error((await response.json()).error);
	return response;
}

/** @param {Response} response @returns {AsyncGenerator<Line>} */
async function* linesOf(response) {
	const reader = response.body
		?.pipeThrough(new TextDecoderStream())
		.getReader();
	let unfinished = "";
	for (
		let piece = await reader?.read();
		piece?.value;
		piece = await reader?.read()
	) {
		const lines = piece.value.split("\n");
		lines[0] = unfinished + lines[0];
		unfinished = lines.pop() ?? "";
		for (const line of lines) yield JSON.parse(line);
	}
}

/** A Stage shows one view's work: its steps or progress, and then its document. */
class Stage {
	work = new AbortController();
	saved = "";

	/** @param {string} name */
	constructor(name) {
		const view = find(`#${name}`);
		this.result = find(".result", view);
		this.status = find(".toolbar [role=status]", view);
		this.problem = find(".problem", view);
		this.cancel = find(".cancel", view);
		this.save = find(".save", view);
		this.cancel.onclick = () => {
			this.work.abort();
			find("button.primary", view).focus();
		};
		this.save.onclick = () => {
			const link = document.createElement("a");
			link.download = `relay-${name}.html`;
			link.href = this.saved;
			link.click();
		};
	}

	/** Starts new work in place of any under way. @param {string} address @param {() => RequestInit} options */
	async start(address, options) {
		this.work.abort();
		const work = new AbortController();
		this.work = work;
		this.problem.hidden = true;
		this.cancel.hidden = false;
		this.status.textContent = "Running…";
		let outcome = "";
		try {
			const response = await ask(address, {
				...options(),
				signal: work.signal,
			});
			this.save.hidden = true;
			await this.follow(response);
			outcome = "Done";
		} catch (error) {
			if (work.signal.aborted) outcome = "Cancelled";
			else {
				this.problem.textContent = messageOf(error);
				this.problem.hidden = false;
			}
		}
		if (this.work !== work) return;
		this.status.textContent = outcome;
		this.cancel.hidden = true;
		// On a narrow screen the result is below the form.
		if (this.status.getBoundingClientRect().top > innerHeight / 2)
			this.status.scrollIntoView();
	}

	/** @param {Response} response */
	async follow(response) {
		for await (const line of linesOf(response)) {
			if (line.error) throw new Error(line.error);
			if (line.progress) this.status.textContent = line.progress;
			// This is HTML that relay rendered and escaped.
			if (line.html) this.result.innerHTML = line.html;
			if (line.document) return this.show(line.document);
		}
		throw new Error("relay stopped before the end.");
	}

	/** Shows the very document that Save writes. @param {string} text */
	show(text) {
		const parsed = new DOMParser().parseFromString(text, "text/html");
		this.result.replaceChildren(...find("main", parsed).childNodes);
		URL.revokeObjectURL(this.saved);
		this.saved = URL.createObjectURL(new Blob([text], { type: "text/html" }));
		this.save.hidden = false;
	}
}

/** @type {Provider[]} */
const providers = JSON.parse(find("#providers").textContent);
let provider = providers[0];

/** Changes only the settings in which two providers differ, so that a user's edits stay. @param {Settings} next @param {Settings} [before] */
function showSettings(next, before) {
	/** @param {Settings} s */
	const texts = (s) => ({
		system: s.system,
		"max-model-calls": s.max_model_calls,
		"max-tokens": s.max_tokens,
		"max-tokens-field": s.max_tokens_field,
		timeout: s.timeout_ms / 1000,
		temperature: s.temperature ?? "",
		seed: s.seed ?? "",
		extra: JSON.stringify(s.extra ?? {}, null, 1),
	});
	const earlier = new Map(before ? Object.entries(texts(before)) : []);
	for (const [id, value] of Object.entries(texts(next)))
		if (value !== earlier.get(id)) field(id).value = String(value);
	if (next.stream_usage !== before?.stream_usage)
		field("stream-usage").checked = next.stream_usage;
}

/** @returns {Settings} */
function readSettings() {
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

/** What was typed for each provider. A key or header stays with its own, and is never stored. @type {Map<string, string[]>} */
const typed = new Map();
const connectionFields = ["base-url", "api-key", "model", "headers"].map(field);

/** @param {Provider} next */
function showProvider(next) {
	const values = typed.get(next.name) ?? [next.base_url, "", next.model, ""];
	for (const [i, input] of connectionFields.entries()) input.value = values[i];
	find("#live").hidden = next.name === "stub";
	find("#provider-note").textContent = next.note;
	find("#models").replaceChildren();
	find("#models-note").textContent = "";
	field("base-url").placeholder =
		next.example_url ?? "http://localhost:11434/v1";
	for (const option of optionsOf("#api"))
		option.disabled = !next.apis.includes(option.value);
	// As with the settings, a user's own choice stays where it can.
	const api = field("api");
	if (
		next.default_api !== provider.default_api ||
		!next.apis.includes(api.value)
	)
		api.value = next.default_api;
	provider = next;
	showKeySource();
	showAPI();
}

/** @param {string} name */
function chooseProvider(name) {
	const next = providers.find((known) => known.name === name) ?? provider;
	typed.set(
		provider.name,
		connectionFields.map((input) => input.value),
	);
	showSettings(next.settings, provider.settings);
	showProvider(next);
}

/** The server sends a key of its own to no address that came from here, so an unchanged one is left out. */
function changedAddress() {
	const address = field("base-url").value.trim();
	return address === provider.base_url ? "" : address;
}

function showKeySource() {
	const fromServer = provider.has_key && !changedAddress();
	const otherwise = provider.key_variable ? "required" : "if it needs one";
	field("api-key").placeholder = fromServer
		? `from ${provider.key_variable}`
		: otherwise;
}

const readConnection = () => ({
	provider: provider.name,
	base_url: changedAddress(),
	api_key: field("api-key").value,
	headers: field("headers").value.split("\n").filter(Boolean),
	model: field("model").value,
	api: field("api").value,
});

async function listModels() {
	const note = find("#models-note");
	const asked = provider;
	note.textContent = "Asking…";
	try {
		const body = JSON.stringify(readConnection());
		const response = await ask("/models?html", { method: "POST", body });
		/** @type {{models: string[]}} */
		const { models } = await response.json();
		if (asked !== provider) return;
		find("#models").replaceChildren(...models.map((name) => new Option(name)));
		note.textContent = `Models found: ${models.length}. “Model” now offers them.`;
		if (models.length === 1) field("model").value ||= models[0];
		field("model").focus();
	} catch (error) {
		if (asked === provider) note.textContent = messageOf(error);
	}
}

/** The one mode in which a task exists in the chosen API: "" for both, undefined for none. @param {HTMLElement} task @returns {string | undefined} */
const modeOf = ({ dataset }) =>
	dataset.modes ? JSON.parse(dataset.modes)[field("api").value] : "";

/** Asking starts each path's process, so it waits until an API is chosen that a path may lack. @type {Promise<{paths: {name: string, apis: string[] | null}[]}> | undefined} */
let described;

/** Marks the options of a form that name a path which lacks its API. @param {HTMLElement} form */
async function markPaths(form) {
	const chooser = /** @type {HTMLSelectElement} */ (
		find("#api, [name=api]", form)
	);
	if (chooser.selectedIndex > 0)
		described ??= ask("/paths", {}).then((response) => response.json());
	const paths = (await described?.catch(() => {}))?.paths ?? [];
	const lacking = paths
		.filter(({ apis }) => apis?.length && !apis.includes(chooser.value))
		.map(({ name }) => name);
	for (const option of form.querySelectorAll("option")) {
		if (!option.closest("[name=path], #path-a, #path-b")) continue;
		const named = option.value.split(",");
		const lacks = named.filter((name) => lacking.includes(name));
		option.dataset.text ??= option.text;
		option.text = option.dataset.text;
		if (lacks.length && chooser.value !== "all")
			option.text += ` (${named.length > 1 ? `${lacks}: ` : ""}no ${chooser.selectedOptions[0].text})`;
	}
}

function showAPI() {
	for (const option of optionsOf("#task"))
		option.hidden = modeOf(option) === undefined;
	showTask();
	markPaths(find("#run form"));
}

function showTask() {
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
}

const runStage = new Stage("run");

/** @param {string} [alone] the id of the one path field to run */
function run(alone) {
	const task = field("task").value;
	const address = `/run/${alone ? field(alone).value : "both"}?steps&html`;
	return runStage.start(address, () => ({
		method: "POST",
		body: JSON.stringify({
			task,
			prompt: task ? "" : field("prompt").value,
			url: find("#url-field").hidden ? "" : field("url").value.trim(),
			paths: [field("path-a").value, field("path-b").value],
			stream: field("stream").checked,
			isolated: field("isolated").checked,
			settings: readSettings(),
			...readConnection(),
		}),
	}));
}

/** @param {HTMLElement} example */
function runExample(example) {
	field("task").value = example.dataset.task ?? "";
	field("path-b").value = example.dataset.path ?? "";
	field("stream").checked = "stream" in example.dataset;
	find("[name=provider][value=stub]").click();
	field("api").value = optionsOf("#api")[0].value;
	showAPI();
	find("#run-both").focus({ preventScroll: true });
	run();
}

/** An address such as #source-eino points inside the run view. */
function showView() {
	const shown = ["#matrix", "#cost"].includes(location.hash)
		? location.hash
		: "#run";
	for (const link of document.querySelectorAll("nav a")) {
		const target = link.getAttribute("href") ?? "";
		find(target).hidden = target !== shown;
		link.ariaCurrent = target === shown ? "page" : null;
	}
}

const runForm = find("#run form");
runForm.onsubmit = (event) => {
	event.preventDefault();
	run(event.submitter?.getAttribute("value") ?? undefined);
};
// A browser cannot point at a bad value inside closed details.
find("#settings").addEventListener(
	"invalid",
	() => find("#settings").setAttribute("open", ""),
	true,
);
field("prompt").onkeydown = (event) => {
	if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
		find("#run-both").click();
};
find(".chips").onchange = () =>
	chooseProvider(find(".chips :checked").getAttribute("value") ?? "");
field("task").onchange = showTask;
field("api").onchange = showAPI;
field("base-url").oninput = showKeySource;
find("#list-models").onclick = listModels;
for (const example of document.querySelectorAll("button.example"))
	if (example instanceof HTMLElement)
		example.onclick = () => runExample(example);

for (const name of ["matrix", "cost"]) {
	const stage = new Stage(name);
	const form = find(`#${name} form`);
	find("[name=api]", form).onchange = () => markPaths(form);
	form.onsubmit = (event) => {
		event.preventDefault();
		const query = new URLSearchParams({ steps: "1" });
		for (const select of form.querySelectorAll("select"))
			if (select.value) query.set(select.name, select.value);
		stage.start(`/${name}?${query}`, () => ({}));
	};
}

for (const link of document.querySelectorAll("nav a"))
	link.addEventListener("click", (event) => {
		// Following the link would scroll the header away.
		event.preventDefault();
		history.pushState(null, "", link.getAttribute("href"));
		showView();
	});
addEventListener("hashchange", showView);
showSettings(provider.settings);
field("api").value = provider.default_api;
showProvider(provider);
showView();
