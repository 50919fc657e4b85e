// The Matrix and Cost views. Each opens on what is published, and can measure that again.
import {
	counted,
	element,
	find,
	goTo,
	problemsIn,
	readAddress,
	withValues,
} from "../../show/page/scripts/dom.mjs";
import { indexIn, openedBy, viewOf } from "../../show/page/scripts/view.mjs";
import { optionsOf } from "./form.mjs";
import { ask, askWhoSpeaks } from "./server.mjs";
import { mainOf, Stage } from "./stage.mjs";

const builtPaths = optionsOf("#path-a")
	.filter((option) => !option.text.includes("(not built)"))
	.map((option) => option.value);

class Survey extends Stage {
	/** @param {string} name */
	constructor(name) {
		super(name);
		find("form", this.view).onsubmit = (event) => {
			event.preventDefault();
			if (this.isWorking()) return; // a double click
			const query = new URLSearchParams({ detach: "1", ...this.plan() });
			this.start(() => ask(`/${name}?${query}`));
		};
	}

	/** What the server is asked to play, given the address. @returns {Record<string, string>} */
	plan() {
		return {};
	}

	/** @override @param {string[]} problems */
	describe(problems) {
		super.describe(problems);
		const link = find(".published", this.view);
		link.hidden = !this.named.result && !!this.document;
		link.setAttribute("href", withValues({ result: "", job: "" }));
	}
}

/** @type {Record<string, string>} */
const providerAPIs = JSON.parse(find("#provider-apis").textContent);

class MatrixSurvey extends Survey {
	/** The matrix plays what the explorer's filters choose. @override */
	plan() {
		const { query } = readAddress();
		const like = query.get("like") ?? "";
		const api = query.get("api") || providerAPIs[like] || "default";
		const named = [
			...query.getAll("paths"),
			...(query.has("scenario") ? [] : query.getAll("path")),
		];
		return { path: named.join(), api: api === "default" ? "all" : api, like };
	}

	/** @override */
	publishedRoute() {
		return "/result";
	}

	/** @override @param {string} page */
	fits(page) {
		const [index, { query }] = [indexIn(mainOf(page)), readAddress()];
		/** @type {string[]} */
		const problems = [];
		viewOf(index, query, problems);
		openedBy(index, query, problems);
		return !problems.length;
	}

	/** The file opens on the view that is shown. @override */
	saved() {
		const content = withValues({ result: "", job: "" });
		const meta = element("meta", { name: "relay-view", content });
		return super.saved().replace("</head>", () => `${meta.outerHTML}</head>`);
	}

	async describePlan() {
		const speaks = this.plan().api === "all" ? undefined : await askWhoSpeaks();
		const { path, api, like } = this.plan();
		const able = builtPaths.filter((name) => speaks?.(name, api) !== false);
		const paths = path
			? path.replaceAll(",", ", ")
			: counted(able.length, "path");
		const apis = api === "all" ? "every API" : api;
		const all =
			" Those are all that are built here and speak it. That takes minutes; choose paths below for less.";
		find(".plan", this.view).textContent =
			`“Run the matrix” plays ${paths} on ${apis}${like && `, like ${like}`}.` +
			(path ? "" : speaks ? all : all.replace(" and speak it", ""));
	}
}

export const matrixSurvey = new MatrixSurvey("matrix");

export function followMatrix() {
	matrixSurvey.describePlan();
	matrixSurvey.follow([]); // the explorer names what is wrong with the address
}

const costBoxes = [...find("#cost form").querySelectorAll("input")];
const costAPI = /** @type {HTMLSelectElement} */ (find("#cost form select"));

const tickedPaths = () =>
	costBoxes.flatMap((box) => (box.checked ? [box.value] : [])).join();

class CostSurvey extends Survey {
	/** @override */
	plan() {
		const usual = find("#cost form").dataset.usual ?? "";
		return { path: tickedPaths() || usual, api: costAPI.value };
	}

	/** @override */
	publishedRoute() {
		return `/costs?${new URLSearchParams({ path: tickedPaths(), api: costAPI.value })}`;
	}
}

export const costSurvey = new CostSurvey("cost");

export function followCost() {
	const { query } = readAddress();
	const paths = query.get("paths")?.split(",").filter(Boolean) ?? [];
	for (const box of costBoxes) box.checked = paths.includes(box.value);
	const apis = [...costAPI.options].map(({ value }) => value);
	costAPI.selectedIndex = Math.max(0, apis.indexOf(query.get("api") ?? ""));
	find("#cost .plan").textContent =
		`“Run a short bench” times ${costSurvey.plan().path.replaceAll(",", ", ")} on this machine. ` +
		"Two paths take under a minute.";
	costSurvey.follow([
		...problemsIn(query, ["paths", "result", "job"], { api: apis }),
		...paths
			.filter((path) => !costBoxes.some((box) => box.value === path))
			.map((path) => `relay has no path “${path}”.`),
	]);
}

// A bench's result is of the choice that it ran with, so another choice shows what is published.
find("#cost form").addEventListener("input", () =>
	goTo(withValues({ paths: tickedPaths(), api: costAPI.value, result: "" })),
);
