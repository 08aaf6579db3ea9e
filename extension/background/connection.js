// One native port to the host: pairs answers with requests until it closes.

import { SourError } from "../shared/errors.js";
import { framesOf, joiningPieces } from "./pieces.js";

const HOST_NAME = "org.sour.host";
const ANSWER_DEADLINE_MS = 60_000;

/** @param {string} cause What the browser says of a closed port. */
function explain(cause) {
  return /not found|no such native|forbidden/i.test(cause)
    ? "The host is not set up for this browser. Run “sour setup”."
    : "The host is unreachable. If this lasts, run “sour doctor”.";
}

export class Connection {
  #port = chrome.runtime.connectNative(HOST_NAME);
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #lastId = 0;
  #open = true;
  #onPush;
  #onClose;

  /**
   * @param {(message: HostMessage) => void} onPush Gets what the host sends unasked.
   * @param {(cause: string) => void} onClose
   */
  constructor(onPush, onClose) {
    this.#onPush = onPush;
    this.#onClose = onClose;
    this.#port.onMessage.addListener(joiningPieces((message) => this.#receive(message)));
    this.#port.onDisconnect.addListener((port) => {
      const error = /** @type {{error?: Error}} */ (port).error ?? chrome.runtime.lastError;
      this.close(explain(error?.message ?? ""));
    });
  }

  /** @param {object} message */
  send(message) {
    try {
      for (const frame of framesOf(message)) this.#port.postMessage(frame);
    } catch (error) {
      this.close(explain(String(error)));
    }
  }

  /**
   * @template {RequestOf[keyof RequestOf]} R
   * @param {R} request
   * @returns {Promise<ResultOf[R["type"]]>}
   */
  ask(request) {
    if (!this.#open) return Promise.reject(new SourError("unavailable", explain("")));
    const id = ++this.#lastId;
    const answer = Promise.withResolvers();
    // A replay lasts as long as this browser takes to open its tabs.
    const deadline =
      request.type === "replay" ? 0 : setTimeout(() => this.close(explain("")), ANSWER_DEADLINE_MS);
    this.#waiting.set(id, answer);
    this.send({ ...request, id });
    return answer.promise.finally(() => {
      clearTimeout(deadline);
      this.#waiting.delete(id);
    });
  }

  /** @param {string} cause */
  close(cause) {
    if (!this.#open) return;
    this.#open = false;
    this.#port.disconnect();
    this.#onClose(cause);
    this.#rejectAll(new SourError("unavailable", cause));
  }

  /** @param {SourError} error */
  #rejectAll(error) {
    for (const answer of this.#waiting.values()) answer.reject(error);
  }

  /** @param {HostMessage} message */
  #receive(message) {
    if (message.type === "reply") this.#waiting.get(message.id)?.resolve(message.result);
    else if (message.type !== "error") this.#onPush(message);
    else if (message.id !== null) {
      this.#waiting.get(message.id)?.reject(new SourError(message.code, message.message));
    } else {
      // Nothing says which request was at fault, so none may be given up at once.
      this.#rejectAll(new SourError("internal", message.message));
    }
  }
}
