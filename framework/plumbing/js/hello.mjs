import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {Partial<Record<import("./job.js").Feature, string>>} Features */

/**
 * @typedef {object} Facts
 * @property {string} url The import.meta.url of the path's path.mjs.
 * @property {string} name
 * @property {string} [framework] The framework's package, if there is one.
 * @property {string} constructor The framework's agent.
 * @property {string} adapter Its model client for chat.
 * @property {string} [adapterPackage] The adapter's package, if it is another.
 * @property {Record<import("./job.js").API, string[]>} [adapters] For each further API,
 *   its model client and then any other packages that it comes from.
 * @property {import("./job.js").API} [defaultAPI] What the framework speaks unless told, if not chat.
 * @property {boolean} [alwaysStreams]
 * @property {string} [memory] The framework's memory or session, if the path honours a job's remember.
 * @property {string} [noMemory] Or else why it takes no second prompt.
 * @property {string} [streaming] The framework's interface for streamed text, if the path shows that text.
 * @property {Features} [features] The framework's interface for each that the path has.
 * @property {Features} [lacks] Why it has no other.
 * @property {string} [note]
 */

/**
 * Returns a path's greeting.
 * @param {Facts} facts
 */
export function hello(facts) {
	const folder = dirname(fileURLToPath(facts.url));
	return {
		type: "hello",
		protocol: 1,
		name: facts.name,
		framework: facts.framework ?? "",
		version: facts.framework ? version(folder, facts.framework) : "",
		constructor: facts.constructor,
		adapter: describe(
			folder,
			[facts.adapter].concat(facts.adapterPackage ?? []),
		),
		adapters: Object.fromEntries(
			Object.entries(facts.adapters ?? {}).map(([api, names]) => [
				api,
				describe(folder, names),
			]),
		),
		default_api: facts.defaultAPI ?? "chat",
		runtime: `node ${process.version}`,
		language: "js",
		always_streams: facts.alwaysStreams ?? false,
		memory: facts.memory,
		no_memory: facts.noMemory,
		streaming: facts.streaming,
		features: facts.features,
		lacks: facts.lacks,
		note: facts.note ?? "",
		sources: readdirSync(folder)
			.filter((name) => /\.[cm]?[jt]s$/.test(name))
			.sort()
			.map((name) => ({
				name,
				text: readFileSync(join(folder, name), "utf8"),
			})),
	};
}

/**
 * Names an adapter with the installed versions of its packages.
 * @param {string} folder
 * @param {string[]} names
 */
function describe(folder, [adapter, ...packages]) {
	const versions = packages.map((name) => `${name} ${version(folder, name)}`);
	return versions.length ? `${adapter} (${versions.join(", ")})` : adapter;
}

/**
 * @param {string} folder
 * @param {string} name
 */
function version(folder, name) {
	const home = realpathSync(join(folder, "node_modules", name));
	const { version } = JSON.parse(
		readFileSync(join(home, "package.json"), "utf8"),
	);
	// A checkout may differ from the release whose number it carries.
	const linked = !home.split(sep).includes("node_modules");
	return linked ? `${version} (local checkout)` : version;
}
