// What an address means in a matrix: its filters, and its open cell.
/** @import {Cell, Column, Index, View} from "./types.d.ts" */
import {
	addressOf,
	find,
	problemsIn,
	readAddress,
	switchValues,
} from "./dom.mjs";

/** @param {ParentNode} matrix @returns {Index} */
export const indexIn = (matrix) =>
	JSON.parse(find("#index", matrix).textContent);

/** @param {Index} index */
export const pathsIn = (index) => [
	...new Set(index.columns.map(({ path }) => path)),
];

/** The API that is shown while the user has chosen none. @param {Index} index @param {string} like */
function usualAPI(index, like) {
	if (index.apis.length === 1) return index.apis[0];
	const own = index.providerAPIs[like || index.like];
	return index.apis.includes(own) ? own : "default";
}

const viewParameters = "paths api like q path scenario on result job".split(
	" ",
);
const shows = ["failed", "silent"];

/**
 * Reads the filters. What the matrix lacks is left out, and named in problems.
 * @param {Index} index
 * @param {URLSearchParams} query
 * @param {string[]} problems
 * @returns {View}
 */
export function viewOf(index, query, problems) {
	/** @param {string | null} value @param {string[]} known @param {string} kind */
	const ifKnown = (value, known, kind) => {
		if (!value || known.includes(value)) return value ?? "";
		problems.push(`This matrix has no ${kind} “${value}”.`);
		return "";
	};
	problems.push(
		...problemsIn(query, viewParameters, { show: shows, stream: switchValues }),
	);
	const named = query.has("scenario")
		? query.getAll("paths")
		: [...query.getAll("paths"), ...query.getAll("path")];
	const paths = named
		.flatMap((list) => list.split(","))
		.filter((path) => ifKnown(path, pathsIn(index), "path"));
	const api = ifKnown(
		query.get("api"),
		[...index.apis, "default", "all"],
		"API",
	);
	const like = ifKnown(query.get("like"), index.providers, "provider");
	const shownAPI = (index.apis.length > 1 && api) || usualAPI(index, like);
	/** A path whose default API was not played is shown on the first that was. @param {string} path */
	const defaultOf = (path) => {
		const own = index.columns.filter((column) => column.path === path);
		return own.find((column) => column.default) ?? own[0];
	};
	const columns = (paths.length ? paths : pathsIn(index)).flatMap((path) =>
		shownAPI === "default"
			? [defaultOf(path)]
			: index.columns.filter(
					(column) =>
						column.path === path &&
						(shownAPI === "all" || column.api === shownAPI),
				),
	);
	return {
		paths,
		api,
		shownAPI,
		columns: [...new Set(columns)],
		like,
		q:
			query.get("q") ??
			(query.has("path") ? null : query.get("scenario")) ??
			"",
		show: shows.find((name) => name === query.get("show")) ?? "",
	};
}

/**
 * The address of a view, with a cell open or not.
 * @param {Index} index
 * @param {Partial<View>} view
 * @param {Cell} [cell]
 */
export const linkTo = (index, view, cell) =>
	addressOf("matrix", {
		result: readAddress().query.get("result"),
		job: readAddress().query.get("job"),
		path: cell?.column.path,
		scenario: cell?.scenario.name,
		on: cell && index.apis.length > 1 ? cell.column.api : "",
		stream: cell && String(Number(cell.stream)),
		paths: view.paths?.join(","),
		api: view.api,
		like: view.like,
		show: view.show,
		q: view.q,
	});

/**
 * A column's cells in the scenario with the given number, one for each mode, or none.
 * @param {Index} index
 * @param {Column} column
 * @param {number} row
 * @returns {Cell[]}
 */
export const cellsAt = (index, column, row) =>
	index.modes.flatMap((stream, mode) => {
		const place = row * index.modes.length + mode;
		const symbol = column.symbols[place];
		const flagged = symbol === "!";
		const verdict = flagged
			? "pass"
			: index.verdicts[index.symbols.indexOf(symbol.toUpperCase())];
		const inherited = symbol !== symbol.toUpperCase();
		return verdict
			? [
					{
						column,
						scenario: index.scenarios[row],
						stream,
						place,
						symbol,
						verdict,
						inherited,
						flagged,
						recovered: /^recovered\b/.test(column.codes[place] ?? ""),
					},
				]
			: [];
	});

/** @param {Index} index @param {Column} column @param {number} place */
export function cellAt(index, column, place) {
	const modes = index.modes.length;
	return cellsAt(index, column, Math.floor(place / modes))[place % modes];
}

/**
 * A path's cells in a scenario, on every API.
 * @param {Index} index
 * @param {string | null} path
 * @param {string | null} scenario
 */
export function cellsNamed(index, path, scenario) {
	const row = index.scenarios.findIndex(({ name }) => name === scenario);
	return index.columns.flatMap((column) =>
		row >= 0 && column.path === path ? cellsAt(index, column, row) : [],
	);
}

/**
 * The cell that an address opens. Where it names no API or mode, that is the worst.
 * @param {Index} index
 * @param {URLSearchParams} query
 * @param {string[]} problems
 */
export function openedBy(index, query, problems) {
	const [path, scenario, stream] = [
		query.get("path"),
		query.get("scenario"),
		query.get("stream"),
	];
	if (!path || !scenario) {
		if (stream || query.get("on"))
			problems.push("To open a cell, a link needs both path and scenario.");
		return undefined;
	}
	if (stream && !switchValues.includes(stream)) return undefined; // viewOf says so
	const api =
		query.get("on") ?? index.apis.find((name) => name === query.get("api"));
	const [cell] = cellsNamed(index, path, scenario)
		.filter(
			(cell) =>
				(!api || cell.column.api === api) &&
				(!stream || cell.stream === ["1", "true"].includes(stream)),
		)
		.sort(
			(a, b) =>
				index.verdicts.indexOf(b.verdict) - index.verdicts.indexOf(a.verdict),
		);
	if (!cell)
		problems.push(
			`This matrix has no cell for “${scenario}” on “${path}”${api ? ` in “${api}”` : ""}.`,
		);
	return cell;
}

/** @param {boolean} stream */
export const modeName = (stream) => (stream ? "streamed" : "JSON");
