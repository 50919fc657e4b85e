// Shows the view that the address names.
import {
	find,
	goTo,
	isPlainClick,
	readAddress,
} from "../../show/page/scripts/dom.mjs";
import { chooseProvider, providers } from "./form.mjs";
import { followRun, runEntry } from "./run.mjs";
import {
	costSurvey,
	followCost,
	followMatrix,
	matrixSurvey,
} from "./surveys.mjs";

/**
 * Each view, with the entry of the history that it last had.
 * @type {Record<string, {follow: () => void, last: {address: string, state?: unknown}}>}
 */
const views = {
	run: { follow: followRun, last: runEntry },
	matrix: { follow: followMatrix, last: matrixSurvey },
	cost: { follow: followCost, last: costSurvey },
};

function showView() {
	const { name } = readAddress();
	const shown = Object.hasOwn(views, name) ? name : "run";
	for (const view of Object.keys(views)) {
		find(`#${view}`).hidden = view !== shown;
		find(`nav [href="#${view}"]`).ariaCurrent = view === shown ? "page" : null;
	}
	views[shown].follow();
}

for (const [name, { last }] of Object.entries(views))
	find(`nav [href="#${name}"]`).onclick = (event) => {
		if (!isPlainClick(event)) return;
		event.preventDefault();
		if (readAddress().name !== name) goTo(last.address, { state: last.state });
	};
addEventListener("popstate", showView);
chooseProvider(providers[0].name);
showView();
