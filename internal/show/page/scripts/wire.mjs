// A cell's requests and replies: those that the page holds, or those of playing it again in relay serve.
/** @import {Body, Cell, Index, Wire, Wires} from "./types.d.ts" */
import { addressOf, element } from "./dom.mjs";

/** Only relay serve's page can run things. */
const isServed = () => !!document.querySelector("#run");

/** @param {Index} index @param {Cell} cell @param {Wires} wires @returns {Wire} */
export function storedWire(index, { column, place, verdict }, wires) {
	const stored = wires.cells[index.columns.indexOf(column)][place] ?? [];
	const bodies = stored.map((numbers) => {
		const [title, note, ...text] = numbers.map((n) => wires.pieces[n]);
		return { title, note, text: text.join("") };
	});
	const isLost = !bodies.length && verdict !== "skip";
	return {
		bodies,
		remark: isLost ? "These results keep no wire." : "",
		playable: isLost && isServed(),
	};
}

/** @param {Cell} cell @returns {Promise<Wire>} */
export async function playedWire({ column, scenario, stream, verdict }) {
	const query = new URLSearchParams({
		path: column.path,
		scenario: scenario.name,
		api: column.api,
		stream: String(stream),
	});
	/** @type {{bodies?: Body[], verdict?: string, error?: string}} */
	const played = await fetch(`/wire?${query}`)
		.then((response) => response.json())
		.catch(() => ({ error: "relay does not answer" }));
	const outcome =
		played.verdict === verdict
			? "with the same verdict"
			: `and then its verdict was ${played.verdict}, not ${verdict}`;
	return {
		bodies: played.bodies ?? [],
		remark: played.error
			? `These results keep no wire, and the cell could not be played here: ${played.error}`
			: `These results keep no wire, so the cell was played again, ${outcome}.`,
		playable: !!played.error,
	};
}

/** @param {Body} body */
const bodyNode = ({ title, note, text }) =>
	element(
		"details",
		{ class: "wire" },
		element(
			"summary",
			{},
			`${title} `,
			element("span", { class: "muted small" }, note),
		),
		element("pre", { tabindex: 0 }, text),
	);

/** @param {Cell} cell @param {Wire} wire @param {() => void} play */
export function wireNodes({ column, scenario, stream }, wire, play) {
	if (!wire.bodies.length && !wire.remark) return [];
	const button = element(
		"button",
		{ type: "button", id: "play-cell" },
		"Play it for its wire",
	);
	button.onclick = play;
	const href = addressOf("run", {
		task: scenario.name,
		a: "hardened",
		b: column.path,
		api: column.api,
		stream: stream ? "1" : "",
	});
	const run = element("a", { href }, "Run it here, beside a loop that passes");
	return [
		element("h3", {}, "Wire"),
		...(wire.remark ? [element("p", { class: "muted" }, wire.remark)] : []),
		...wire.bodies.map(bodyNode),
		element(
			"p",
			{ class: "filter" },
			wire.playable && button,
			isServed() && run,
		),
	];
}

/** A block of code that no text can end early. @param {string} text */
export function fenced(text) {
	const longest = (text.match(/`+/g) ?? []).reduce(
		(most, run) => Math.max(most, run.length),
		2,
	);
	const fence = "`".repeat(longest + 1);
	return `${fence}text\n${text.trimEnd()}\n${fence}\n`;
}

/** The wire as parts of a bug report. @param {Wire} wire */
export function wireMarkdown({ bodies, remark }) {
	if (!bodies.length && !remark) return [];
	// A title may name an agent or a route, and a remark quote an error, so they too stand in a block.
	const parts = bodies.map(({ title, note, text }) =>
		fenced(`${title} (${note})\n\n${text}`),
	);
	return ["## Wire\n", ...(remark ? [fenced(remark)] : []), ...parts];
}
