import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as macrotask } from "node:timers/promises";
import { Clock } from "./clock.mjs";
import { timed } from "./timed.mjs";

test("overlapping spans count once, and the model's come first", () => {
	let now = 0;
	const clock = new Clock(() => now);
	const tools = [clock.open("tools"), clock.open("tools")];
	now += 1;
	const closeModel = clock.open("model");
	now += 2;
	closeModel();
	for (const close of tools) close();
	now += 4;
	assert.deepEqual(clock.read(), {
		total: 7e6,
		model: 2e6,
		tools: 1e6,
		setup: 0,
	});
});

/** Returns a timed body of three chunks, each of which takes 10 ms to come. */
async function slowBody() {
	const state = { now: 0, sent: 0 };
	const clock = new Clock(() => state.now);
	const pull = async (controller) => {
		if (state.sent === 3) return controller.close();
		await macrotask();
		state.now += 10;
		controller.enqueue(Uint8Array.of(state.sent++));
	};
	const source = new ReadableStream({ pull }, { highWaterMark: 0 });
	const { body } = await timed(clock, async () => new Response(source));
	return { state, clock, body };
}

test("a body is not read ahead", async () => {
	const { state, body } = await slowBody();
	assert.deepEqual((await body.getReader().read()).value, Uint8Array.of(0));
	await macrotask();
	await macrotask();
	assert.equal(state.sent, 1);
});

test("parsing beside an open read is the loop's time", async () => {
	const { state, clock, body } = await slowBody();
	for await (const _ of body.pipeThrough(
		new TransformStream({}, { highWaterMark: 8 }),
	))
		state.now += 1;
	assert.deepEqual(clock.read(), {
		total: 33e6,
		model: 30e6,
		tools: 0,
		setup: 0,
	});
});
