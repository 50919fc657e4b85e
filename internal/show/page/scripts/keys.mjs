// Moves the focus in the grid.

/** The grid is one tab stop, which is the cell that last had the focus. @param {HTMLElement} button */
export function makeTabStop(button) {
	const stop = button.closest(".grid")?.querySelector('[tabindex="0"]');
	stop?.setAttribute("tabindex", "-1");
	button.tabIndex = 0;
}

/** @param {HTMLElement} button */
export function focusCell(button) {
	const grid = /** @type {HTMLElement} */ (button.closest(".grid"));
	// The heads stay in place, so they would cover a cell that was scrolled to the edge.
	const corner = grid.querySelector("th")?.getBoundingClientRect();
	grid.style.scrollPadding = `${(corner?.height ?? 0) + 4}px 4px 4px ${(corner?.width ?? 0) + 4}px`;
	button.focus({ preventScroll: true });
	button.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Element} row */
const buttonsIn = (row) => [...row.querySelectorAll("button")];

/** A cell's place along its row. @param {HTMLElement} button */
const placeOf = (button) =>
	2 * /** @type {HTMLTableCellElement} */ (button.parentElement).cellIndex +
	(button.previousElementSibling ? 1 : 0);

/** Where the last move up or down led, and the place that it aimed for. The next such move aims there too. */
let aim = { from: /** @type {HTMLElement | null} */ (null), place: 0 };

/**
 * The cell to which a key leads, if it is one that moves. Up and down pass over no row, so every cell is reached.
 * @param {HTMLElement} button
 * @param {KeyboardEvent} event
 */
export function neighbour(button, { key, ctrlKey, metaKey }) {
	const row = /** @type {Element} */ (button.closest("tr"));
	const far = ctrlKey || metaKey ? Number.POSITIVE_INFINITY : 0;
	/** @template T @param {T[]} line @param {T} from @param {number} by */
	const step = (line, from, by) =>
		line[Math.max(0, Math.min(line.length - 1, line.indexOf(from) + by))];
	const down = {
		ArrowUp: -1,
		ArrowDown: 1,
		PageUp: -10,
		PageDown: 10,
		Home: -far,
		End: far,
	}[key];
	if (!down) {
		const end = Number.POSITIVE_INFINITY;
		const by = { ArrowLeft: -1, ArrowRight: 1, Home: -end, End: end }[key];
		return by ? step(buttonsIn(row), button, by) : undefined;
	}
	const rows = [...(row.closest("table")?.querySelectorAll(".scenario") ?? [])];
	const place = aim.from === button ? aim.place : placeOf(button);
	const [nearest] = buttonsIn(step(rows, row, down)).sort(
		(a, b) => Math.abs(placeOf(a) - place) - Math.abs(placeOf(b) - place),
	);
	aim = { from: nearest, place };
	return nearest;
}
