// A matrix as an element. All that it shows follows from the address, so reload, Back and links need nothing more.
/** @import {Cell, Column, Reports, Scenario} from "./types.d.ts" */
import { blobIn, cellReport } from "./cell.mjs";
import {
	counted,
	element,
	field,
	find,
	goTo,
	isPlainClick,
	keepingFocus,
	readAddress,
} from "./dom.mjs";
import { cellID, gridTable, rowsOf } from "./grid.mjs";
import { focusCell, makeTabStop, neighbour } from "./keys.mjs";
import { causeLists, ranked, rankTable } from "./ranking.mjs";
import {
	cellAt,
	indexIn,
	linkTo,
	modeName,
	openedBy,
	pathsIn,
	viewOf,
} from "./view.mjs";

class Explorer {
	/** @param {HTMLElement} root @param {AbortSignal} signal ends when the element leaves the page */
	constructor(root, signal) {
		this.root = root;
		this.index = indexIn(root);
		this.view = viewOf(this.index, new URLSearchParams(), []);
		this.dialog = /** @type {HTMLDialogElement} */ (find("dialog", root));
		/** The address of the view that is drawn. */
		this.drawn = "";
		/** @type {Cell | undefined} */
		this.cell = undefined;
		this.fillChoices();
		addEventListener("popstate", () => this.follow(), { signal });
		root.addEventListener("click", (event) => this.onClick(event), { signal });
		addEventListener("keydown", (event) => this.onKey(event), { signal });
		find("#grid", root).addEventListener("focusin", ({ target }) => {
			if (target instanceof HTMLButtonElement) makeTabStop(target);
		});
		root.addEventListener("input", (event) => this.onInput(event), { signal });
		this.dialog.oncancel = (event) => {
			event.preventDefault();
			this.closeCell();
		};
		// A file opens on the view that it was saved with.
		const saved = document.querySelector("meta[name=relay-view]");
		if (saved && !location.hash)
			history.replaceState(null, "", saved.getAttribute("content"));
		this.follow();
	}

	fillChoices() {
		const { apis, providers } = this.index;
		const several = apis.length > 1;
		field("grid-api").replaceChildren(
			...(several ? [new Option("Each path's default", "default")] : []),
			...apis.map((api) => new Option(api)),
			...(several ? [new Option("All of them", "all")] : []),
		);
		field("grid-like").replaceChildren(
			new Option("Any", ""),
			...providers.map((name) => new Option(`Like ${name}`, name)),
		);
		find("#grid-paths").replaceChildren(
			...pathsIn(this.index).map((path) =>
				element(
					"label",
					{},
					element("input", { type: "checkbox", value: path }),
					path,
				),
			),
		);
	}

	pathBoxes() {
		return [...find("#grid-paths").querySelectorAll("input")];
	}

	follow() {
		const { name, query } = readAddress();
		// In relay serve, the address may be that of another view.
		if (name !== "matrix" && this.root.closest(".view"))
			return this.showCell(undefined);
		/** @type {string[]} */
		const problems = [];
		this.view = viewOf(this.index, query, problems);
		const cell = openedBy(this.index, query, problems);
		find("#link-problem").textContent = problems.join(" ");
		find("#link-problem").hidden = !problems.length;
		if (this.drawn !== linkTo(this.index, this.view))
			keepingFocus(() => this.draw());
		this.showCell(cell);
	}

	draw() {
		const { index, view } = this;
		this.drawn = linkTo(index, view);
		field("grid-api").value = view.shownAPI;
		field("grid-like").value = view.like;
		field("grid-show").value = view.show;
		if (field("grid-search").value !== view.q)
			field("grid-search").value = view.q;
		for (const box of this.pathBoxes())
			box.checked = view.paths.includes(box.value);
		find("#grid-reset").hidden = this.drawn === linkTo(index, {});
		const columns = ranked(view);
		const lacking = view.paths.filter(
			(path) => !columns.some((column) => column.path === path),
		);
		find("#ranking").replaceChildren(
			rankTable(index, view),
			...lacking.map((path) =>
				element(
					"p",
					{ class: "muted empty" },
					`${path} does not speak this API.`,
				),
			),
		);
		const causes = causeLists(index, view);
		find("#causes").replaceChildren(...causes);
		// A long list would only repeat the table, whose names lead to the same.
		find("#causes-section").hidden = !view.paths.length && causes.length > 6;

		const { all, found } = rowsOf(index, view, columns);
		const empty = element(
			"p",
			{ class: "muted empty" },
			"No scenario matches.",
		);
		find("#grid").replaceChildren(
			found.length ? gridTable(index, view, columns, found) : empty,
		);
		const modes =
			index.modes.length > 1
				? "Each column has two cells: JSON, then streamed."
				: `Every cell is ${modeName(index.modes[0])}.`;
		find("#grid-count").textContent =
			`${found.length} of ${counted(all.length, "scenario")}. ${modes} ` +
			"The key / searches, and the arrows move between cells.";
		this.drawNotes(
			columns,
			all.map(({ scenario }) => scenario),
		);
	}

	/** Says what follows from the chosen API and provider. @param {Column[]} columns @param {Scenario[]} scenarios */
	drawNotes(columns, scenarios) {
		const { index, view } = this;
		const speaking = columns.filter((column) => column.standings).length;
		const chosen = view.paths.length || pathsIn(index).length;
		find("#api-note").hidden =
			!index.apis.includes(view.shownAPI) || speaking === chosen;
		find("#api-note").textContent =
			`On ${view.shownAPI}: ${speaking} of the ${counted(chosen, "path")}. The others lack it.`;
		const providers = (view.like || index.like).split(",");
		const own = index.providerAPIs[providers[0]];
		const elsewhere =
			own && ![own, "all"].includes(view.shownAPI)
				? ` Its usual API is ${own}.`
				: "";
		const seen = scenarios.filter((scenario) =>
			providers.some((provider) => Object.hasOwn(scenario.seen, provider)),
		);
		find("#like-note").hidden = !providers[0];
		find("#like-note").textContent =
			`${seen.length} of these ${counted(scenarios.length, "scenario")} were seen on ` +
			`${providers.join(" or ")}, and are marked so below. ` +
			`The others are standard replies and faults, which any provider may send.${elsewhere}`;
	}

	/** @param {Cell | undefined} cell */
	async showCell(cell) {
		const { index, dialog } = this;
		const before = this.cell;
		this.cell = cell;
		if (!cell) {
			if (!dialog.open) return;
			dialog.close();
			const button = before && document.getElementById(cellID(before));
			// The browser has given the focus back to what opened the cell, if anything did.
			const focus = document.activeElement;
			if (
				button &&
				(focus === button || focus === document.body || dialog.contains(focus))
			)
				focusCell(button);
			return;
		}
		const reports = /** @type {Reports} */ (
			await blobIn(find("#reports", this.root))
		);
		if (this.cell !== cell || !this.root.isConnected) return;
		const report = find("#report", this.root);
		report.replaceChildren(
			...cellReport(index, this.view, cell, reports, find("#wires", this.root)),
		);
		if (dialog.open) find("[aria-current]", report).focus();
		else dialog.showModal();
		dialog.scrollTop = 0;
	}

	/** Goes back to where the cell was opened, so that opening and closing leaves no trail. */
	closeCell() {
		if (history.state?.opened) history.back();
		else goTo(linkTo(this.index, this.view), { replace: true });
	}

	/** @param {MouseEvent} event */
	onClick(event) {
		const target = /** @type {HTMLElement} */ (event.target);
		const link = target.closest("a[href^='#matrix']");
		const opened = { state: { opened: true } };
		if (target.dataset.cell) {
			const [column, place] = target.dataset.cell.split(" ").map(Number);
			focusCell(target);
			const cell = cellAt(this.index, this.index.columns[column], place);
			goTo(linkTo(this.index, this.view, cell), opened);
		} else if (link && isPlainClick(event)) {
			event.preventDefault();
			const address = link.getAttribute("href") ?? "";
			if (link.hasAttribute("data-replaces"))
				goTo(address, { replace: true, state: history.state });
			else if (link.hasAttribute("data-opens")) goTo(address, opened);
			else {
				goTo(address);
				find("#grid-choices").scrollIntoView({ block: "nearest" });
			}
		} else if (target.id === "skip-to-cells") this.enterGrid();
		else if (target.id === "grid-reset") goTo(linkTo(this.index, {}));
		else if (target === this.dialog || target.id === "close-report")
			this.closeCell();
	}

	enterGrid() {
		const stop = find('#grid [tabindex="0"]');
		if (stop) focusCell(stop);
		else field("grid-search").focus();
	}

	/** @param {KeyboardEvent} event */
	onKey(event) {
		const target = /** @type {HTMLElement} */ (event.target);
		if (event.altKey || this.dialog.open || !this.root.checkVisibility())
			return;
		const search = field("grid-search");
		const next = target.dataset.cell && neighbour(target, event);
		if (next) focusCell(next);
		else if (target === search && ["Enter", "ArrowDown"].includes(event.key))
			this.enterGrid();
		else if (target !== search && event.key === "/") {
			search.focus();
			search.select();
		} else return;
		event.preventDefault();
	}

	/** @param {Event} event */
	onInput({ target }) {
		const paths = this.pathBoxes().flatMap((box) =>
			box.checked ? [box.value] : [],
		);
		const chosen = {
			paths,
			// An API that only goes with the provider is no choice of the user's.
			api:
				target === field("grid-api") ? field("grid-api").value : this.view.api,
			like: field("grid-like").value,
			show: field("grid-show").value,
			q: field("grid-search").value,
		};
		// A search is one step for Back, however many letters it has.
		goTo(linkTo(this.index, chosen), {
			replace: target === field("grid-search") && this.view.q !== "",
		});
	}
}

customElements.define(
	"relay-matrix",
	class extends HTMLElement {
		present = new AbortController();

		connectedCallback() {
			this.present = new AbortController();
			new Explorer(this, this.present.signal);
		}

		disconnectedCallback() {
			this.present.abort();
			this.querySelector("dialog")?.close();
		}
	},
);
