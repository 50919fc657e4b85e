// Draws one cell's report, and copies it.
/** @import {Cell, Index, Reports, Section, View, Wires} from "./types.d.ts" */
import { addressOf, element } from "./dom.mjs";
import { cellsNamed, linkTo, modeName } from "./view.mjs";

/** @type {WeakMap<HTMLElement, Promise<unknown>>} */
const unpacked = new WeakMap();

/** Reads the JSON in an element, once. @param {HTMLElement} holder */
export function blobIn(holder) {
	const unpack = async () => {
		const value = JSON.parse(holder.textContent);
		if (holder.dataset.packed !== "true") return value;
		const text = atob(value);
		const bytes = new Uint8Array(text.length);
		for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
		return new Response(
			new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
		).json();
	};
	if (!unpacked.has(holder)) unpacked.set(holder, unpack());
	return unpacked.get(holder);
}

/** @param {string} label @param {string} text @param {HTMLElement} status */
function copyButton(label, text, status) {
	const button = element("button", { type: "button" }, label);
	button.onclick = async () => {
		try {
			await navigator.clipboard.writeText(text);
			status.replaceChildren("Copied.");
		} catch {
			status.replaceChildren(
				"This browser keeps the page from its clipboard. Copy it from here:",
				element("pre", { class: "command" }, text),
			);
		}
	};
	return button;
}

/** @param {Section} section */
const sectionNode = ({ tone, title, text, code }) =>
	element(
		"section",
		{ class: tone && `notice ${tone}` },
		title && element("h3", {}, title),
		text && element("p", { class: "text" }, text),
		code && element("code", { class: "command text" }, code),
	);

/** @param {Index} index @param {View} view @param {Cell} cell @param {Reports} reports */
export function cellReport(index, view, cell, reports) {
	const { column, scenario, verdict } = cell;
	const stored = reports.cells[index.columns.indexOf(column)][cell.place];
	const sections = stored.sections.map((number) => reports.sections[number]);
	const markdown = [stored.heading, ...sections.map((part) => part.markdown)];
	const title = `${column.path}, ${scenario.name}`;
	const status = element("div", {
		class: "muted small copied",
		role: "status",
	});
	const siblings = cellsNamed(index, column.path, scenario.name).map((other) =>
		element(
			"a",
			{
				class: `tag ${other.verdict}`,
				href: linkTo(index, view, other),
				"data-replaces": true,
				"aria-current":
					other.column === column && other.place === cell.place && "true",
			},
			`${other.column.api}, ${modeName(other.stream)}: ${other.verdict}`,
		),
	);
	return [
		element(
			"h1",
			{ id: "report-title" },
			title,
			" ",
			element("span", { class: `badge ${verdict}` }, verdict),
		),
		element("p", { class: "tags" }, ...siblings),
		element(
			"div",
			{ class: "filter" },
			copyButton(
				"Copy link",
				new URL(linkTo(index, {}, cell), location.href).href,
				status,
			),
			stored.again && copyButton("Copy command", stored.again, status),
			copyButton("Copy as bug report", markdown.join("\n"), status),
		),
		status,
		...sections.map(sectionNode),
	];
}

/** @param {Index} index @param {Cell} cell @param {Wires} wires */
export function cellWire(index, cell, wires) {
	const { column, scenario, stream } = cell;
	const bodies = (
		wires.cells[index.columns.indexOf(column)][cell.place] ?? []
	).map((numbers) => {
		const [title, note, ...text] = numbers.map(
			(number) => wires.pieces[number],
		);
		return element(
			"details",
			{ class: "wire" },
			element(
				"summary",
				{},
				title,
				" ",
				element("span", { class: "muted small" }, note),
			),
			element("pre", { tabindex: 0 }, text.join("")),
		);
	});
	if (!bodies.length && cell.verdict === "skip") return "";
	// Only relay serve's page has a view that runs things.
	const link = addressOf("run", {
		task: scenario.name,
		a: "hardened",
		b: column.path,
		api: column.api,
		stream: stream ? "1" : "",
	});
	const run =
		document.querySelector("#run") &&
		element(
			"p",
			{},
			element("a", { href: link }, "Run it here, beside a loop that passes"),
		);
	const missing =
		!bodies.length &&
		element(
			"p",
			{ class: "muted" },
			"These results keep no wire. Playing the cell again shows it.",
		);
	return element(
		"section",
		{},
		element("h3", {}, "Wire"),
		...bodies,
		missing,
		run ?? false,
	);
}
