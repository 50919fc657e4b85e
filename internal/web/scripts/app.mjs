// Shows the view that the address names.
import {
	find,
	goTo,
	isPlainClick,
	readAddress,
	remember,
} from "../../show/page/scripts/dom.mjs";
import { chooseProvider, providers } from "./form.mjs";
import { listJobs } from "./jobs.mjs";
import { followRun, runStage } from "./run.mjs";
import {
	costSurvey,
	followCost,
	followMatrix,
	matrixSurvey,
} from "./surveys.mjs";

const views = [
	{ stage: runStage, follow: followRun },
	{ stage: matrixSurvey, follow: followMatrix },
	{ stage: costSurvey, follow: followCost },
];

function showView() {
	const name = readAddress().name || "run";
	const shown = views.find(({ stage }) => stage.name === name) ?? views[0];
	for (const { stage } of views) {
		stage.view.hidden = stage !== shown.stage;
		stage.leave();
		find(`nav [href="#${stage.name}"]`).ariaCurrent = stage.view.hidden
			? null
			: "page";
	}
	shown.follow();
	// After a reload, the navigation still returns to where each other view was.
	const others = views.map(({ stage }) => stage.view.hidden && stage.address);
	if (String(others) !== String(history.state?.others))
		remember({ others, seen: true });
}

for (const [i, { stage }] of views.entries()) {
	stage.address = history.state?.others?.[i] || stage.address;
	find(`nav [href="#${stage.name}"]`).onclick = (event) => {
		if (!isPlainClick(event)) return;
		event.preventDefault();
		if (stage.view.hidden) goTo(stage.address, { state: { seen: true } });
	};
}
addEventListener("popstate", showView);
chooseProvider(providers[0].name);
showView();
listJobs();
