// @ts-check
// Portkey listens on every interface, asks for no key, and has no setting for its address.
// This keeps it on loopback, and changes nothing else.
import { Server } from "node:net";

const listen = Server.prototype.listen;

/**
 * @this {Server}
 * @param {...any} given a port, a host and a callback, as Portkey's server passes them
 */
Server.prototype.listen = function (...given) {
	const [port, , ...rest] = given;
	return Reflect.apply(listen, this, [port, "127.0.0.1", ...rest]);
};
