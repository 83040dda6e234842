// Plays a list of moves: play and pause, a step either way, and a slider.
import { button, enable, part, write } from "./dom.js";

/** @import { Board } from "engine" */

/** Milliseconds a move: a long list is hurried to last about `WHOLE`, within these bounds. */
const [FASTEST, SLOWEST, WHOLE] = [90, 520, 16000];

export class Player {
  /** The board before each move, and after the last. @type {Board[]} */
  boards = [];
  /** @type {number[]} */
  moves = [];
  at = 0;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {HTMLElement} root
   * @param {(slid?: number) => void} show Called on each change; gets the tile if just one slid.
   */
  constructor(root, show) {
    this.root = root;
    this.show = show;
    this.playButton = button(root, "play", () => (this.#timer ? this.stop() : this.play()));
    this.playLabel = this.playButton.textContent ?? "";
    this.back = button(root, "back", () => this.seek(this.at - 1));
    this.next = button(root, "next", () => this.seek(this.at + 1));
    /** @type {HTMLInputElement} */
    this.slider = part(root, "slider");
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
  }

  get board() {
    return this.boards[this.at];
  }

  /** Where the player stands, in words. */
  get position() {
    return `Move ${this.at} of ${this.moves.length}.`;
  }

  /**
   * Stands before the first move. The caller draws.
   * @param {Board} start
   * @param {Iterable<number>} moves
   */
  load(start, moves) {
    this.moves = [...moves];
    this.boards = [start];
    this.moves.forEach((tile, at) => this.boards.push(this.boards[at].slide(tile)));
    this.at = 0;
    this.stop();
  }

  play() {
    const beat = Math.min(Math.max(WHOLE / this.moves.length, FASTEST), SLOWEST);
    const step = () => {
      this.#go(this.at + 1);
      if (this.at === this.moves.length) this.stop();
    };
    this.stop();
    this.root.style.setProperty("--pz-slide", `${Math.min(beat * 0.9, 260)}ms`);
    this.#timer = setInterval(step, beat);
    if (this.at === this.moves.length) this.#go(0);
    else step();
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.root.style.removeProperty("--pz-slide");
    this.#drawControls();
  }

  /** @param {number} to */
  seek(to) {
    this.stop();
    this.#go(to);
  }

  /** @param {number} to */
  #go(to) {
    const slid = Math.abs(to - this.at) === 1 ? this.moves[Math.min(to, this.at)] : undefined;
    this.at = to;
    this.#drawControls();
    this.show(slid);
  }

  #drawControls() {
    const { at, slider } = this;
    const last = this.moves.length;
    const resting = at > 0 && at === last ? "Again" : this.playLabel;
    this.playButton.textContent = this.#timer ? "Pause" : resting;
    this.playButton.classList.toggle("pz-playing", Boolean(this.#timer));
    enable(this.playButton, last > 0);
    enable(this.back, at > 0);
    enable(this.next, at < last);
    Object.assign(slider, { max: last, value: at, disabled: last === 0 });
    slider.ariaValueText = this.position;
    slider.style.setProperty("--done", String(at / (last || 1)));
    write(this.root, { position: last > 0 ? `${at} / ${last}` : "" });
  }
}
