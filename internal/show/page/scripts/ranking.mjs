// Draws the ranked table, and each path's causes.
/** @import {Cause, Column, Index, View} from "./types.d.ts" */
import { breakable, counted, element } from "./dom.mjs";
import { cellAt, linkTo } from "./view.mjs";

/** The view's columns by API, and then by tier. Those that lack their API come last. @param {View} view */
export function ranked(view) {
	/** @param {Column} column */
	const order = (column) =>
		column.standings?.[view.like].order ?? Number.MAX_SAFE_INTEGER;
	return view.columns.toSorted((a, b) => order(a) - order(b));
}

/** @param {boolean} grave @param {string} text */
const badge = (grave, text) =>
	element("span", { class: `badge ${grave ? "silent" : "skip"}` }, text);

const heads = ["path", "tier", "what goes wrong", "flagged", "lines"];

/** @param {Index} index @param {View} view @param {Column} column */
function rankRow(index, view, column) {
	const standing = column.standings?.[view.like];
	const own = linkTo(index, {
		...view,
		paths: [column.path],
		api: index.apis.length > 1 ? "all" : view.api,
	});
	const made = [column.language, column.tested].filter(Boolean).join(" · ");
	const name = element(
		"th",
		{ scope: "row" },
		element("a", { href: own }, column.path),
		element("span", { class: "made" }, made),
	);
	if (!standing) {
		const rest = { class: "muted", colspan: heads.length - 1 };
		const lacking = element("td", rest, "It does not speak this API.");
		return element("tr", {}, name, lacking);
	}
	const { tier, tone, defects, flagged } = standing;
	return element(
		"tr",
		{},
		name,
		element("td", {}, element("span", { class: `badge ${tone}` }, tier)),
		element("td", { class: "defects" }, defects),
		element("td", { class: flagged ? "count" : "count muted" }, `${flagged}`),
		element("td", { class: "lines" }, column.lines),
	);
}

/** Tiers hold within one API, so each has its own rows. @param {Index} index @param {View} view */
export function rankTable(index, view) {
	const groups = [...Map.groupBy(ranked(view), ({ api }) => api)].map(
		([api, columns]) =>
			element(
				"tbody",
				{},
				element(
					"tr",
					{ class: "api" },
					element("th", { scope: "rowgroup", colspan: heads.length }, api),
				),
				...columns.map((column) => rankRow(index, view, column)),
			),
	);
	const head = element(
		"tr",
		{},
		...heads.map((name) => element("th", { scope: "col" }, name)),
	);
	return element(
		"table",
		{ class: "scores" },
		element("thead", {}, head),
		...groups,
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
				cause.where && element("p", {}, ...breakable(cause.text)),
				cause.where &&
					element(
						"p",
						{ class: "muted" },
						element("code", {}, ...breakable(cause.where)),
					),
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
