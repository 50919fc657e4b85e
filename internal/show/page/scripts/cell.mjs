// Draws one cell's report, and copies it.
/** @import {Cell, Index, Reports, Section, View, Wire, Wires} from "./types.d.ts" */
import { breakable, element, find, withValues } from "./dom.mjs";
import { cellsNamed, linkTo, modeName } from "./view.mjs";
import {
	fenced,
	playedWire,
	storedWire,
	wireMarkdown,
	wireNodes,
} from "./wire.mjs";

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

/** @param {string} label @param {() => string | Promise<string>} write @param {HTMLElement} status */
function copyButton(label, write, status) {
	const button = element("button", { type: "button" }, label);
	button.onclick = async () => {
		status.replaceChildren("Copying…");
		const text = await write();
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
		text && element("p", { class: "text" }, ...breakable(text)),
		code && element("code", { class: "command text" }, ...breakable(code)),
	);

/**
 * Fills a section with a cell's wire. The function that it returns gives that wire, and plays the cell if it must.
 * @param {HTMLElement} section
 * @param {Index} index
 * @param {Cell} cell
 * @param {HTMLElement} holder
 */
function showWire(section, index, cell, holder) {
	/** @param {Wire} found */
	const draw = (found) => {
		const hadFocus = section.contains(document.activeElement);
		section.replaceChildren(...wireNodes(cell, found, whole));
		if (hadFocus) find("summary, button, a", section)?.focus();
		return found;
	};
	// The wires are most of the file, so the report is painted before they are read.
	let wire = new Promise((painted) => setTimeout(painted, 30))
		.then(() => blobIn(holder))
		.then((wires) =>
			draw(storedWire(index, cell, /** @type {Wires} */ (wires))),
		);
	function whole() {
		wire = wire.then((found) => {
			if (!found.playable) return found;
			find("#play-cell", section).textContent = "Playing…";
			return playedWire(cell).then(draw);
		});
		return wire;
	}
	return whole;
}

/** A report leaves the machine, so it names no folder of it. @param {URL} link */
const withoutFolder = (link) =>
	link.protocol === "file:"
		? link.pathname.replace(/.*\//, "") + link.hash
		: link.href;

/**
 * @param {Index} index
 * @param {View} view
 * @param {Cell} cell
 * @param {Reports} reports
 * @param {HTMLElement} wires holds those of all cells
 */
export function cellReport(index, view, cell, reports, wires) {
	const { column, scenario, verdict } = cell;
	const stored = reports.cells[index.columns.indexOf(column)][cell.place];
	const sections = stored.sections.map((number) => reports.sections[number]);
	const link = new URL(
		withValues({ job: "" }, linkTo(index, view, cell)),
		location.href,
	);
	const wire = element("section");
	const wholeWire = showWire(wire, index, cell, wires);
	const bugReport = async () =>
		[
			stored.heading,
			...sections.map((part) => part.markdown),
			"## Link\n",
			fenced(withoutFolder(link)),
			...wireMarkdown(await wholeWire()),
		].join("\n");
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
			element(
				"span",
				{ class: `badge ${verdict}` },
				verdict + (cell.recovered ? ", recovered" : ""),
			),
		),
		element("p", { class: "tags" }, ...siblings),
		element(
			"div",
			{ class: "filter" },
			copyButton("Copy link", () => link.href, status),
			stored.again &&
				copyButton("Copy command", () => stored.again ?? "", status),
			copyButton("Copy as bug report", bugReport, status),
		),
		status,
		...sections.map(sectionNode),
		wire,
	];
}
