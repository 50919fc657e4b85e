// Draws the ranked table, and each path's causes.
/** @import {Cause, Column, HarmCount, Index, View} from "./types.d.ts" */
import { counted, element } from "./dom.mjs";
import { cellAt, linkTo } from "./view.mjs";

/** The view's columns by their ranks. Those that lack their API come last. @param {View} view */
export function ranked(view) {
	/** @param {Column} column */
	const rank = (column) =>
		column.standings?.[view.like].rank ?? Number.MAX_SAFE_INTEGER;
	return view.columns.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {boolean} grave @param {string} text */
const badge = (grave, text) =>
	element("span", { class: `badge ${grave ? "silent" : "skip"}` }, text);

/** @param {HarmCount} count */
const harmCell = ({ all, ordinary, grave }) =>
	element(
		"td",
		{ class: all ? "count" : "count muted" },
		String(all),
		ordinary > 0 && badge(grave, `${ordinary} ordinary`),
	);

/** @param {Index} index @param {View} view */
export function rankTable(index, view) {
	const heads = ["path", "API", ...index.harms, "lines"];
	const rows = ranked(view).map((column) => {
		const counts = column.standings?.[view.like].harms;
		const own = linkTo(index, {
			...view,
			paths: [column.path],
			api: index.apis.length > 1 ? "all" : view.api,
		});
		const made = [column.language, column.tested].filter(Boolean).join(" · ");
		return element(
			"tr",
			{},
			element(
				"th",
				{ scope: "row" },
				element("a", { href: own }, column.path),
				element("span", { class: "made", "data-api": column.api }, made),
			),
			element("td", {}, column.api),
			...(counts
				? [
						...counts.map(harmCell),
						element("td", { class: "lines" }, column.lines),
					]
				: [
						element(
							"td",
							{ class: "muted", colspan: index.harms.length + 1 },
							"It does not speak this API.",
						),
					]),
		);
	});
	const head = element(
		"tr",
		{},
		...heads.map((name) => element("th", { scope: "col" }, name)),
	);
	return element(
		"table",
		{ class: "scores" },
		element("thead", {}, head),
		element("tbody", {}, ...rows),
	);
}

/**
 * Links to those of a cause's cells that the view shows.
 * @param {Index} index
 * @param {View} view
 * @param {Column[]} columns
 * @param {Cause} cause
 */
const linksOf = (index, view, columns, cause) =>
	cause.showings.flatMap(({ api, places }) => {
		const column = /** @type {Column} */ (
			columns.find((own) => own.api === api)
		);
		const cell = places
			.map((place) => cellAt(index, column, place))
			.find(({ scenario }) => scenario.expectedOf.includes(view.like));
		if (!cell) return [];
		const label = cell.scenario.name + (columns.length > 1 ? ` · ${api}` : "");
		return element(
			"a",
			{ class: "tag", href: linkTo(index, view, cell), "data-opens": true },
			label,
		);
	});

/** The causes of one path's columns. @param {Index} index @param {View} view @param {Column[]} columns */
function causesOf(index, view, columns) {
	if (!columns.length) return [];
	const [{ path, api }] = columns;
	return index.causes[path][columns.length > 1 ? "all" : api].flatMap(
		(cause) => {
			const links = linksOf(index, view, columns, cause);
			if (!links.length) return [];
			return element(
				"article",
				{ class: "cause" },
				element("h3", {}, cause.title, " ", badge(cause.grave, cause.impact)),
				cause.where && element("p", {}, cause.text),
				cause.where &&
					element("p", { class: "muted" }, element("code", {}, cause.where)),
				element("p", { class: "tags" }, ...links),
			);
		},
	);
}

/** @param {Index} index @param {View} view */
export function causeLists(index, view) {
	const paths = [...new Set(ranked(view).map(({ path }) => path))];
	return paths.map((path) => {
		const columns = view.columns.filter(
			(column) => column.path === path && column.standings,
		);
		const causes = causesOf(index, view, columns);
		const sum = columns.length
			? counted(causes.length, "cause")
			: "it does not speak this API";
		return element(
			"details",
			{ open: paths.length === 1, "data-path": path },
			element(
				"summary",
				{},
				element("b", {}, path),
				element("span", { class: "muted small" }, sum),
			),
			element(
				"div",
				{ class: "causes" },
				...causes,
				...columns.map(({ api, about }) =>
					element("p", { class: "muted small" }, `On ${api}, ${about}`),
				),
			),
		);
	});
}
