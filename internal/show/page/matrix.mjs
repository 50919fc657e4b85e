// Opens, walks and filters a matrix. It listens on the document, so a matrix may arrive later.
export {};

/** @type {WeakMap<Element, {pieces: string[], reports: number[][]}>} */
const stores = new WeakMap();

/** @param {Event} event */
function cellOf(event) {
	const target = event.target;
	return target instanceof HTMLButtonElement && target.dataset.cell
		? target
		: null;
}

/** The grid is one tab stop. @param {HTMLElement} cell */
function makeTabStop(cell) {
	document
		.querySelector('#grid button[tabindex="0"]')
		?.setAttribute("tabindex", "-1");
	cell.tabIndex = 0;
}

/** @param {HTMLElement} cell */
function openCell(cell) {
	const data = document.querySelector("#reports");
	const dialog = document.querySelector("dialog");
	const report = document.querySelector("#report");
	if (!data || !dialog || !report) return;
	/** @type {{pieces: string[], reports: number[][]}} */
	const store = stores.get(data) ?? JSON.parse(data.textContent);
	stores.set(data, store);
	// The pieces are HTML that relay rendered and escaped.
	report.innerHTML = store.reports[Number(cell.dataset.cell)]
		.map((number) => store.pieces[number])
		.join("");
	makeTabStop(cell);
	dialog.showModal();
	dialog.scrollTop = 0;
}

/** @param {HTMLButtonElement} cell @param {string} key */
function neighbour(cell, key) {
	const rows = [
		...document.querySelectorAll("#grid tr.scenario:not([hidden])"),
	];
	const row = rows.findIndex((candidate) => candidate.contains(cell));
	const column = [...rows[row].querySelectorAll("button")].indexOf(cell);
	const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
	const right = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
	return rows[row + down]?.querySelectorAll("button")[column + right];
}

function filterRows() {
	const words = document.querySelector("input#grid-search");
	const show = document.querySelector("select#grid-show");
	if (!(words instanceof HTMLInputElement && show instanceof HTMLSelectElement))
		return;
	for (const row of document.querySelectorAll("#grid tr.scenario")) {
		const name = row.querySelector("th");
		const text = `${name?.textContent} ${name?.title}`.toLowerCase();
		const matches = text.includes(words.value.trim().toLowerCase());
		row.toggleAttribute("hidden", !matches || !row.querySelector(show.value));
	}
	const first = document.querySelector("#grid tr:not([hidden]) button");
	if (first instanceof HTMLElement) makeTabStop(first);
	document.querySelector("#grid-empty")?.toggleAttribute("hidden", !!first);
}

document.addEventListener("click", (event) => {
	const cell = cellOf(event);
	if (cell) openCell(cell);
	else if (event.target instanceof HTMLDialogElement) event.target.close();
	else if (
		event.target instanceof Element &&
		event.target.id === "close-report"
	)
		event.target.closest("dialog")?.close();
});

document.addEventListener("keydown", (event) => {
	const cell = cellOf(event);
	if (!cell || !event.key.startsWith("Arrow") || event.altKey) return;
	event.preventDefault();
	const next = neighbour(cell, event.key);
	if (!next) return;
	makeTabStop(next);
	next.focus();
});

document.addEventListener("input", (event) => {
	if (event.target instanceof Element && event.target.closest("#grid-filter"))
		filterRows();
});
