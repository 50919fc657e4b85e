#!/usr/bin/env node
// Starts this platform's binary of relay, with the same arguments, streams, signals and exit status.

import { spawn } from "node:child_process";
import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

const windows = process.platform === "win32";
const platform = `${process.platform}-${process.arch}`;
const binaries = fileURLToPath(new URL("binaries", import.meta.url));
const binary = join(binaries, platform, windows ? "relay.exe" : "relay");
const args = process.argv.slice(2);

/**
 * Exits as relay does on bad set-up, since status 1 would blame the agent.
 * @param {string} message
 */
function fail(message) {
	console.error(`relay: ${message}`);
	process.exit(2);
}

/** @param {unknown} error */
function cannotStart(error) {
	fail(`cannot start its binary, so install the package again: ${error}`);
}

function runAsChild() {
	// Ctrl-C reaches both processes, and relay takes a second one as an order to end without saving.
	const atTerminal = [0, 1, 2].some(isatty);
	/** @type {NodeJS.Signals[]} */
	const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
	for (const signal of signals) {
		process.on(signal, () => {
			if (!windows && !(signal === "SIGINT" && atTerminal)) child.kill(signal);
		});
	}
	const child = spawn(binary, args, { stdio: "inherit" });
	child.on("error", cannotStart);
	child.on("exit", (status, signal) => {
		process.exitCode = status ?? 2;
		if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
	});
}

if (!existsSync(binary)) {
	const held = existsSync(binaries) ? readdirSync(binaries).join(", ") : "none";
	const goPlatform = `${process.platform}/${process.arch}`
		.replace("win32", "windows")
		.replace("x64", "amd64")
		.replace("ia32", "386");
	fail(
		`this package has no binary for ${platform} (it has ${held}). ` +
			`In a clone of relay, run \`make dist\` with ${goPlatform} among its PLATFORMS, and install that package.`,
	);
}
try {
	// A failure in execve itself would abort Node.js.
	accessSync(binary, constants.X_OK);
} catch (error) {
	cannotStart(error);
}
// From Node.js 22.15, relay can take this process's place, and then nothing stands between it and its caller.
if (process.execve && !windows) {
	process.execve(binary, [binary, ...args], process.env);
} else {
	runAsChild();
}
