// Draws the ranked table, and each path's causes.
/** @import {Cause, Column, Index, View} from "./types.d.ts" */
import { counted, element } from "./dom.mjs";
import { cellsNamed, isExpected, linkTo, worstOf } from "./view.mjs";

/** @type {Record<string, string>} */
const languages = { go: "Go", js: "JS", python: "Python" };

/** The view's columns, the safest first. Those that lack their API come last. @param {View} view */
export const ranked = (view) =>
	view.columns.toSorted((a, b) => {
		const [ours, theirs] = [a.counts?.[view.like], b.counts?.[view.like]];
		if (!ours || !theirs) return Number(!ours) - Number(!theirs);
		return ours.map((count, i) => count - theirs[i]).find(Boolean) ?? 0;
	});

/** @param {Index} index @param {number[]} counts @param {string} harm */
function harmCell(index, counts, harm) {
	/** @param {boolean} ordinary */
	const count = (ordinary) =>
		counts[
			index.impacts.findIndex((i) => i.harm === harm && i.ordinary === ordinary)
		];
	const all = count(true) + count(false);
	const tone = harm === index.harms.at(-1) ? "skip" : "silent";
	return element(
		"td",
		{ class: all ? "count" : "count muted" },
		String(all),
		count(true) > 0 &&
			element("span", { class: `badge ${tone}` }, `${count(true)} ordinary`),
	);
}

/** @param {Index} index @param {View} view */
export function rankTable(index, view) {
	const heads = ["path", "API", ...index.harms, "lines"];
	const rows = ranked(view).map((column) => {
		const counts = column.counts?.[view.like];
		const own = linkTo(index, {
			...view,
			paths: [column.path],
			api: index.apis.length > 1 ? "all" : view.api,
		});
		const made = [languages[column.language], column.tested]
			.filter(Boolean)
			.join(" · ");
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
						...index.harms.map((harm) => harmCell(index, counts, harm)),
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

/** A path's causes on the view's APIs, each once and the worst first, with links to its cells. @param {Index} index @param {View} view @param {Column[]} columns */
function causesOf(index, view, columns) {
	/** @param {Cause} cause */
	const impact = (cause) =>
		index.impacts.findIndex(
			(i) => i.harm === cause.harm && i.ordinary === cause.ordinary,
		);
	const shown = columns.flatMap((column) =>
		column.causes.map((cause) => ({ column, cause })),
	);
	/** @type {Map<string, {cause: Cause, links: HTMLElement[]}>} */
	const merged = new Map();
	for (const { column, cause } of shown.toSorted(
		(a, b) => impact(a.cause) - impact(b.cause),
	))
		for (const origin of cause.scenarios) {
			const cells = [origin, ...(column.heirs[origin] ?? [])].flatMap(
				(name) =>
					worstOf(
						cellsNamed(index, column.path, name).filter(
							(cell) => cell.column === column,
						),
					) ?? [],
			);
			const cell = cells.find(({ scenario }) =>
				isExpected(scenario, view.like),
			);
			if (cells.length > 0 && !cell) continue;
			const name = cell?.scenario.name ?? origin;
			const entry = merged.get(cause.where ?? cause.title) ?? {
				cause,
				links: [],
			};
			const label = columns.length > 1 ? `${name} · ${column.api}` : name;
			entry.links.push(
				element(
					"a",
					{
						class: "tag",
						href: cell && linkTo(index, view, cell),
						"data-opens": true,
					},
					label,
				),
			);
			merged.set(cause.where ?? cause.title, entry);
		}
	return [...merged.values()].map(({ cause, links }) => {
		const harm = cause.harm + (cause.ordinary ? ", on an ordinary reply" : "");
		const tone =
			cause.ordinary && cause.harm !== index.harms.at(-1) ? "silent" : "skip";
		return element(
			"article",
			{ class: "cause" },
			element(
				"h3",
				{},
				cause.title,
				" ",
				element("span", { class: `badge ${tone}` }, harm),
			),
			cause.where && element("p", {}, `${cause.why} ${cause.remedy}`),
			cause.where &&
				element("p", { class: "muted" }, element("code", {}, cause.where)),
			element("p", { class: "tags" }, ...links),
		);
	});
}

/** @param {Index} index @param {View} view */
export function causeLists(index, view) {
	const paths = [...new Set(ranked(view).map(({ path }) => path))];
	return paths.map((path) => {
		const columns = view.columns.filter(
			(column) => column.path === path && column.counts,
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
