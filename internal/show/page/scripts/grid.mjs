// Draws the grid of cells.
/** @import {Cell, Column, Index, Scenario, View} from "./types.d.ts" */
import { element } from "./dom.mjs";
import { matches } from "./search.mjs";
import { cellsAt, modeName } from "./view.mjs";

/** @param {Cell} cell @param {string} show */
const isShown = (cell, show) =>
	!show ||
	(!cell.inherited &&
		(show === "failed"
			? !["pass", "skip"].includes(cell.verdict)
			: cell.verdict === show));

/**
 * The scenarios that a view shows, with their cells by column.
 * @param {Index} index
 * @param {View} view
 * @param {Column[]} columns
 */
export function rowsOf(index, view, columns) {
	const rows = index.scenarios
		.map((scenario, row) => ({
			scenario,
			cells: columns.map((column) => cellsAt(index, column, row)),
		}))
		.filter(
			({ scenario, cells }) =>
				scenario.expectedOf.includes(view.like) &&
				cells.some((own) => own.length),
		);
	const shown = rows.filter(({ cells }) =>
		cells.flat().some((cell) => isShown(cell, view.show)),
	);
	const texts = shown.map(({ scenario, cells }) => {
		const codes = cells
			.flat()
			.map(
				(cell) =>
					(isShown(cell, view.show) && cell.column.codes[cell.place]) || "",
			);
		return [
			scenario.name,
			scenario.about,
			scenario.words,
			...Object.keys(scenario.seen),
			...codes,
		].join(" ; ");
	});
	const isFound = matches(texts, view.q);
	return { all: rows, found: shown.filter((_, i) => isFound[i]) };
}

/** It is the same in every matrix. @param {Cell} cell */
export const cellID = ({ column, scenario, stream }) =>
	["cell", column.path, column.api, scenario.name, stream]
		.map(encodeURIComponent)
		.join("/");

/** @param {Index} index @param {Cell} cell @param {View} view */
function cellButton(index, cell, view) {
	const { column, verdict, inherited } = cell;
	const button = document.createElement("button");
	button.className = `cell ${verdict}${inherited ? " inherited" : ""}${isShown(cell, view.show) ? "" : " aside"}`;
	button.id = cellID(cell);
	button.tabIndex = -1;
	button.dataset.cell = `${index.columns.indexOf(column)} ${cell.place}`;
	const place = [
		column.path,
		cell.scenario.name,
		column.api,
		modeName(cell.stream),
	];
	const words = [
		verdict,
		inherited && "inherited",
		cell.flagged && "flagged",
		cell.recovered && "recovered",
	];
	button.ariaLabel = `${place.join(", ")}: ${words.filter(Boolean).join(", ")}`;
	button.textContent = cell.symbol.replace(".", cell.recovered ? "r" : "·");
	return button;
}

/** @param {Scenario} scenario @param {string[]} providers */
function rowHead(scenario, providers) {
	const seen = providers.filter((provider) =>
		Object.hasOwn(scenario.seen, provider),
	);
	return element(
		"th",
		{ scope: "row", title: scenario.about },
		element("span", { class: "row-name" }, scenario.name),
		...seen.map((provider) =>
			element(
				"span",
				{ class: "badge seen" },
				`seen on ${provider}: ${scenario.seen[provider]}`,
			),
		),
		element("span", { class: "about" }, scenario.about),
	);
}

/**
 * @param {Index} index
 * @param {View} view
 * @param {Column[]} columns
 * @param {{scenario: Scenario, cells: Cell[][]}[]} rows
 */
export function gridTable(index, view, columns, rows) {
	const providers = (view.like || index.like).split(",");
	const heads = columns.map(({ path, api }) =>
		element(
			"th",
			{ scope: "col" },
			element(
				"span",
				{},
				path,
				index.apis.length > 1 && element("small", {}, api),
			),
		),
	);
	const table = element(
		"table",
		{ class: columns.length > 6 ? "many" : "few" },
		element(
			"thead",
			{},
			element("tr", {}, element("th", { scope: "col" }, "scenario"), ...heads),
		),
	);
	for (const [name, alike] of Map.groupBy(rows, (row) => row.scenario.class)) {
		const title = name === "advisory" ? `${name} (shown, not scored)` : name;
		const body = element(
			"tbody",
			{},
			element(
				"tr",
				{ class: "class" },
				element(
					"th",
					{ scope: "rowgroup", colspan: columns.length + 1 },
					element("span", {}, title),
				),
			),
		);
		for (const { scenario, cells } of alike) {
			const boxes = cells.map((own) =>
				element("td", {}, ...own.map((cell) => cellButton(index, cell, view))),
			);
			body.append(
				element(
					"tr",
					{ class: "scenario" },
					rowHead(scenario, providers),
					...boxes,
				),
			);
		}
		table.append(body);
	}
	table.querySelector("button")?.setAttribute("tabindex", "0");
	return table;
}
