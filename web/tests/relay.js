// A relay to the server that can go silent, as a phone's network does: nothing arrives, and nothing is reset.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export class Relay {
  #isSilent = false;
  #sockets = new Set();
  /** What was sent to the server during the silence. */
  #held = [];

  static async to(t, url) {
    const relay = new Relay();
    const listener = createServer((near) => relay.#pass(near, connect(new URL(url).port, "127.0.0.1")));
    await once(listener.listen(0, "127.0.0.1"), "listening");
    t.after(() => [listener.close(), relay.#sockets.forEach((socket) => socket.destroy())]);
    relay.link = (link) => link.replace(/:\d+\//, `:${listener.address().port}/`);
    return relay;
  }

  #pass(near, far) {
    for (const socket of [near, far]) this.#sockets.add(socket.on("error", () => {}));
    near.on("data", (data) => (this.#isSilent ? this.#held.push([far, data]) : far.write(data)));
    far.on("data", (data) => this.#isSilent || near.write(data));
    far.on("close", () => this.#isSilent || near.destroy());
  }

  silence() {
    this.#isSilent = true;
  }

  resume() {
    this.#isSilent = false;
  }

  /** Delivers what was held up, long after its sender gave up. */
  deliverLate() {
    for (const [far, data] of this.#held.splice(0)) far.write(data);
  }
}
