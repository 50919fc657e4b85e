// Guards Node's own HTTP clients, which AWS's SDK and the libraries that look for credentials use in place of fetch.

/** @import { ClientHttp2Stream } from "node:http2" */
/** @import { Clock } from "./clock.mjs" */
import { createRequire, syncBuiltinESMExports } from "node:module";

// An import would read every export, and so load more of Node than a client does.
const require = createRequire(import.meta.url);

/**
 * Lets node:http, node:https and node:http2 send only what check lets through, and times HTTP/2.
 * @param {(url: URL) => void} check Throws to refuse.
 * @param {() => Clock | undefined} clock Returns that of the run in progress.
 */
export function guardNodeHTTP(check, clock) {
	// Every request of HTTP/1.1 asks an agent for its socket.
	const agent = require("node:http").Agent.prototype;
	const { addRequest } = agent;
	/**
	 * @param {import("node:http").ClientRequest} request
	 * @param {{port: number}} options
	 */
	agent.addRequest = function (request, options) {
		const { protocol, host, path } = request;
		const name = host.includes(":") ? `[${host}]` : host;
		check(new URL(path, `${protocol}//${name}:${options.port}`));
		return addRequest.call(this, request, options);
	};

	const http2 = require("node:http2");
	const { connect } = http2;
	/** @param {Parameters<typeof connect>} given */
	const guardedConnect = (...given) => {
		const [authority] = given;
		check(new URL(authority));
		const session = connect(...given);
		const request = session.request.bind(session);
		session.request = (...parts) => {
			// A session may outlast the job whose base URL it went to.
			check(new URL(authority));
			return timedStream(clock(), request(...parts));
		};
		return session;
	};
	Object.assign(http2, { connect: guardedConnect });
	syncBuiltinESMExports();
}

/**
 * Charges clock with the time in which a stream is open and nothing of it is being read.
 * @param {Clock | undefined} clock
 * @param {ClientHttp2Stream} stream
 */
function timedStream(clock, stream) {
	if (!clock) return stream;
	/** @type {(() => void) | undefined} */
	let close = clock.open("model");
	let ended = false;
	/** @param {boolean} last */
	const arrived = (last) => {
		ended ||= last;
		close?.();
		close = undefined;
		// By then the reader has done all that it can with what came.
		setImmediate(() => {
			if (!ended) close ??= clock.open("model");
		});
	};
	// A listener for the data would start the flow before the SDK reads.
	const push = stream.push.bind(stream);
	stream.push = (chunk) => {
		arrived(chunk === null);
		return push(chunk);
	};
	return stream
		.once("response", () => arrived(false))
		.once("close", () => arrived(true));
}
