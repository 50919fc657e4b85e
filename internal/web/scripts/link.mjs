// The form of a run as an address, and back. No key or header is ever part of one.
import {
	addressOf,
	field,
	find,
	problemsIn,
	switchValues,
} from "../../show/page/scripts/dom.mjs";
import {
	changedAddress,
	chooseProvider,
	edits,
	modeOf,
	optionsOf,
	provider,
	providers,
	setText,
	showForm,
	textOf,
} from "./form.mjs";
import { messageOf } from "./server.mjs";
import { settingsJSON } from "./settings.mjs";

/** @param {string} address */
const withoutUser = (address) => address.replace(/^(\w+:\/\/)?[^/?#]*@/, "$1");

/** Any part of a base URL's query may be a key. @param {string} address */
const withoutSecrets = (address) => withoutUser(address.replace(/[?#].*/s, ""));

const credential =
	/([?&;#](?:[\w-]*(?:password|passwd|pwd|secret|key|token|signature|credential)|sig)=)[^&;#]*/gi;

/** A page's query says which page it is, so only what is named as a credential goes. @param {string} address */
const withoutCredentials = (address) =>
	withoutUser(address).replace(credential, "$1");

/** @param {string} [alone] "a" or "b", for a run of that path alone */
export function linkOfForm(alone) {
	const live = provider.name !== "stub";
	const task = field("task").value;
	/** @type {Record<string, string>} */
	const values = {
		task,
		a: field("path-a").value,
		b: field("path-b").value,
		only: alone ?? "",
		api: "",
	};
	for (const id of ["stream", "isolated"])
		values[id] = field(id).checked ? "1" : "";
	// An emptied field must differ from one that the link leaves out.
	for (const [id, text] of Object.entries(provider.fields))
		if (textOf(id) !== text) values[id] = textOf(id) || " ";
	values.prompt = task ? "" : field("prompt").value;
	values.url = find("#url-field").hidden
		? ""
		: withoutCredentials(field("url").value.trim());
	if (live)
		Object.assign(values, {
			provider: provider.name,
			"base-url": withoutSecrets(changedAddress()),
			model: field("model").value,
		});
	// People paste keys into the wrong field.
	const secrets = [
		field("api-key").value,
		...field("headers")
			.value.split("\n")
			.map((line) => line.replace(/^[^:]*:/, "")),
	]
		.map((secret) => secret.trim())
		.filter((secret) => secret.length >= 8);
	for (const [name, value] of Object.entries(values))
		if (secrets.some((secret) => value.includes(secret))) values[name] = "";
	return addressOf("run", values);
}

/** Names what the form, once filled from an address, does not hold or use. @param {URLSearchParams} query */
function problemsOfForm(query) {
	const texts = "task a b prompt url provider base-url model result job".split(
		" ",
	);
	const bound = {
		only: ["a", "b"],
		stream: switchValues,
		isolated: switchValues,
		"stream-usage": switchValues,
		"max-tokens-field": optionsOf("#max-tokens-field").map(
			({ value }) => value,
		),
	};
	const others = Object.keys(provider.fields).filter((id) => !(id in bound));
	const problems = problemsIn(query, [...texts, ...others], bound);
	for (const id of ["prompt", "url", "base-url", "model"])
		if (query.get(id) && field(id).closest("form [hidden]"))
			problems.push(
				`This link has “${id}”, for which its task or provider has no use.`,
			);
	const stream = query.get("stream") ?? "";
	if (
		switchValues.includes(stream) &&
		["1", "true"].includes(stream) !== field("stream").checked
	)
		problems.push(
			`In this link, stream cannot be “${stream}”: the scenario happens only in the other mode.`,
		);
	try {
		settingsJSON();
	} catch (error) {
		problems.push(messageOf(error));
	}
	return problems;
}

/** Fills the form from an address, and returns what is wrong with that. @param {URLSearchParams} query */
export function fillForm(query) {
	/** @type {string[]} */
	const unknown = [];
	/** @param {string} id @param {string | null} value @param {string} kind */
	const select = (id, value, kind) => {
		const options = optionsOf(`#${id}`);
		const named = options.find((option) => option.value === value);
		if (value !== null && !named) unknown.push(`${kind} “${value}”`);
		field(id).value = (
			named ??
			options.find((option) => option.defaultSelected) ??
			options[0]
		).value;
	};
	select(
		"task",
		query.get("task") ?? (query.has("prompt") ? "" : null),
		"task",
	);
	select("path-a", query.get("a"), "path");
	select("path-b", query.get("b"), "path");
	for (const id of ["stream", "isolated", "prompt", "url"])
		setText(id, query.get(id) ?? "");

	const name =
		query.get("provider") ?? (query.size ? "stub" : providers[0].name);
	if (!providers.some((known) => known.name === name))
		unknown.push(`provider “${name}”`);
	edits.clear();
	for (const id of Object.keys(provider.fields)) {
		const text = query.get(id);
		if (text !== null) edits.set(id, text === " " ? "" : text);
	}
	chooseProvider(name);
	if (!field("max-tokens-field").value)
		field("max-tokens-field").value = provider.fields["max-tokens-field"];
	if (query.has("api") && query.get("api") !== field("api").value)
		unknown.push(`API “${query.get("api")}” for ${provider.name}`);
	// A scenario of one API needs no api in its link.
	const modes = find("#task option:checked").dataset.modes;
	if (
		!query.has("api") &&
		modes &&
		modeOf(find("#task option:checked")) === undefined
	)
		field("api").value = Object.keys(JSON.parse(modes))[0];

	const address = query.get("base-url") ?? provider.base_url;
	if (
		withoutSecrets(address) !== withoutSecrets(field("base-url").value.trim())
	) {
		// A key that was typed for one address must not follow a link to another.
		field("base-url").value = address;
		field("api-key").value = "";
		field("headers").value = "";
	}
	field("model").value = query.get("model") ?? provider.model;
	showForm();
	return [
		...unknown.map(
			(what) => `This link names the ${what}, which relay does not have.`,
		),
		...problemsOfForm(query),
	];
}
