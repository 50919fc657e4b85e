// The Matrix and Cost views. The server keeps their results, and the address names one.
import {
	addressOf,
	counted,
	find,
	goTo,
	readAddress,
} from "../../show/page/scripts/dom.mjs";
import { optionsOf } from "./form.mjs";
import { ask, Stage, underWay } from "./stage.mjs";

class Survey extends Stage {
	/**
	 * The id of the result that is shown or on its way: "" for none, or for the published one.
	 * @type {string | undefined}
	 */
	shown = undefined;

	/**
	 * @param {string} name
	 * @param {(query: URLSearchParams) => Record<string, string>} plan what the server is asked for, given the address
	 */
	constructor(name, plan) {
		super(name);
		this.name = name;
		/** The view's latest address. The navigation returns to it. */
		this.address = `#${name}`;
		find("form", this.view).onsubmit = async (event) => {
			event.preventDefault();
			if (this.work) return; // a double click
			const { query } = readAddress(this.address);
			const last = await this.start(
				`/${name}?${new URLSearchParams({ steps: "1", ...plan(query) })}`,
				() => ({}),
			);
			if (!last?.document) return;
			this.shown = last.id;
			this.address = addressOf(name, {
				...Object.fromEntries(query),
				changed: "",
				result: last.id,
			});
			const visible = readAddress().name === name;
			if (visible) history.pushState(null, "", this.address);
			this.show(last.document);
			if (visible) goTo(this.address, { replace: true });
		};
	}

	/** Shows the result that the address names. @param {boolean} hasPublished whether there is one that needs no id */
	async load(hasPublished) {
		this.address = location.hash;
		const id = readAddress().query.get("result") ?? "";
		if (id === this.shown) return;
		this.shown = id;
		this.problem.hidden = true;
		if (!this.work) this.status.textContent = "";
		try {
			const text =
				id || hasPublished
					? await (await ask(`/result?id=${encodeURIComponent(id)}`)).text()
					: "";
			if (this.shown !== id) return;
			this.show(text);
			if (this.work) this.markOld(underWay);
		} catch (error) {
			if (this.shown !== id) return;
			this.shown = undefined;
			if (id)
				goTo(
					addressOf(this.name, {
						...Object.fromEntries(readAddress().query),
						result: "",
					}),
					{ replace: true },
				);
			this.fail(error);
		}
	}
}

const builtPaths = optionsOf("#path-a")
	.filter((option) => !option.text.includes("(not built)"))
	.map((option) => option.value);

/** The matrix plays what the explorer's filters choose. @param {URLSearchParams} query */
function matrixPlan(query) {
	const api = query.get("api") ?? "default";
	const named =
		query.get("paths") ?? (query.has("scenario") ? null : query.get("path"));
	return {
		path: named ?? "",
		api: api === "default" ? "all" : api,
		like: query.get("like") ?? "",
	};
}

export const matrixSurvey = new Survey("matrix", matrixPlan);

export function followMatrix() {
	const { query } = readAddress();
	const { path, api, like } = matrixPlan(query);
	const paths = path
		? path.replaceAll(",", ", ")
		: `the ${counted(builtPaths.length, "path")} built here`;
	const slow = path ? "" : " That takes minutes; choose paths below for less.";
	const apis = api === "all" ? "every API" : api;
	find("#matrix .plan").textContent =
		`“Run the matrix” plays ${paths} on ${apis}${like && `, like ${like}`}.${slow}`;
	find("#matrix .published").hidden = !query.has("result");
	matrixSurvey.load(true);
}

const costForm = /** @type {HTMLFormElement} */ (find("#cost form"));

function costPlan() {
	const chosen = new FormData(costForm);
	return {
		path: chosen.getAll("path").join(","),
		api: String(chosen.get("api")),
	};
}

export const costSurvey = new Survey("cost", costPlan);

export function followCost() {
	const { query } = readAddress();
	const paths = query.get("paths")?.split(",");
	for (const box of costForm.querySelectorAll("input"))
		box.checked =
			!box.disabled && (paths ? paths.includes(box.value) : box.defaultChecked);
	find("button.primary", costForm).toggleAttribute(
		"disabled",
		!costPlan().path,
	);
	const api = /** @type {HTMLSelectElement} */ (find("select", costForm));
	api.selectedIndex = Math.max(
		0,
		[...api.options].findIndex((option) => option.value === query.get("api")),
	);
	costSurvey.load(false).then(() => {
		if (!costSurvey.work)
			costSurvey.markOld(
				query.has("changed")
					? "This is an earlier result. The choice has changed since."
					: "",
			);
	});
}

costForm.addEventListener("input", () => {
	const { path, api } = costPlan();
	const result = readAddress().query.get("result");
	goTo(
		addressOf("cost", {
			paths: path || "none",
			api,
			result,
			changed: result && "1",
		}),
	);
});
