// A question that is kept before the server: asked when it changes, and dropped when it no longer matters.

import { explain } from "../api.js";

/** @import {Question} from "../api.js" */

/** @template T */
export class Inquiry {
  /** @type {T | null} The latest that is known. */
  answer = null;
  /** Whether the last answer has come, or a failure. */
  done = false;
  trouble = "";

  #key = "";
  /** @type {AbortController | null} */
  #work = null;
  #failure;
  #ask;
  #onChange;

  /**
   * @param {string} failure How a sentence that reports its failure starts.
   * @param {(question: Question, signal: AbortSignal, progress: (answer: T) => void) => Promise<T>} ask
   * @param {() => void} onChange
   */
  constructor(failure, ask, onChange) {
    this.#failure = failure;
    this.#ask = ask;
    this.#onChange = onChange;
  }

  get running() {
    return this.#work !== null;
  }

  /**
   * @param {Question | null} question
   * @param {boolean} held Whether to stop work on it, and keep what is known.
   */
  follow(question, held = false) {
    const key = JSON.stringify(question);
    if (key !== this.#key || held) this.#halt();
    if (key !== this.#key) Object.assign(this, { answer: null, done: false, trouble: "" });
    this.#key = key;
    if (question && !held && !this.running && !this.done) this.#start(question);
  }

  /** Lets a question that has failed be asked again. */
  forgive() {
    if (this.trouble) Object.assign(this, { done: false, trouble: "" });
  }

  #halt() {
    this.#work?.abort();
    this.#work = null;
  }

  /** @param {Question} question */
  #start(question) {
    const { signal } = (this.#work = new AbortController());
    /** @param {{answer?: T, done?: boolean, trouble?: string}} news */
    const hear = (news) => {
      if (signal.aborted) return;
      if (news.done) this.#halt();
      Object.assign(this, news);
      this.#onChange();
    };
    this.#ask(question, signal, (answer) => hear({ answer })).then(
      (answer) => hear({ answer, done: true }),
      (error) => hear({ trouble: explain(this.#failure, error), done: true }),
    );
  }
}
