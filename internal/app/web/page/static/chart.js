// Shows a chart that the engine has drawn, with its values under the pointer or the arrow keys.

import { fromEngine, make } from "./dom.js";

export class ChartView {
  #caption = make("figcaption", "");
  #picture = make("div", "picture");
  #overlay = make("div", "overlay");
  #values = make("div", "readout");
  #stage = make("div", "stage", this.#picture, this.#overlay);
  /** @type {Chart | undefined} */
  #chart;
  /** The index of the readout on show, or -1. */
  #selected = -1;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onResize
   */
  constructor(root, onResize) {
    root.append(this.#caption, make("div", "frame", this.#stage, this.#values));
    const stage = this.#stage;
    stage.tabIndex = 0;
    stage.role = "application";
    stage.ariaLabel = "Chart. The left and right arrow keys read its values.";
    this.#values.role = "status";
    stage.addEventListener("pointermove", (event) => this.#point(event));
    stage.addEventListener("pointerdown", (event) => this.#point(event));
    stage.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#select(-1);
    });
    stage.addEventListener("blur", () => this.#select(-1));
    stage.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(onResize).observe(stage);
  }

  /** @returns {Size} the room for the picture */
  size() {
    return { width: this.#stage.clientWidth, height: this.#stage.clientHeight };
  }

  /** @param {Chart | undefined} chart */
  show(chart) {
    this.#chart = chart;
    const shading = chart?.ceilingNote ? `Shaded: ${chart.ceilingNote}.` : "";
    this.#caption.replaceChildren(chart?.caption ?? "", make("span", "", shading));
    this.#picture.replaceChildren(fromEngine(chart?.svg ?? ""));
    this.#select(this.#selected);
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const x = event.clientX - this.#stage.getBoundingClientRect().left;
    const distances = this.#chart?.readouts.map((readout) => Math.abs(readout.x - x)) ?? [];
    this.#select(distances.indexOf(Math.min(...distances)));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const last = (this.#chart?.readouts.length ?? 0) - 1;
    /** @type {Record<string, number | undefined>} */
    const moves = {
      ArrowLeft: Math.max(this.#selected - 1, 0),
      ArrowRight: Math.min(this.#selected + 1, last),
      Home: 0,
      End: last,
      Escape: -1,
    };
    const index = moves[event.key];
    if (index === undefined) return;
    event.preventDefault();
    this.#select(index);
  }

  /** @param {number} index */
  #select(index) {
    const chart = this.#chart;
    const readout = chart?.readouts[index];
    this.#selected = readout ? index : -1;
    this.#overlay.replaceChildren();
    this.#values.replaceChildren();
    if (!chart || !readout) return;

    const cursor = placed("cursor", readout.x, chart.top);
    cursor.style.height = `${chart.bottom - chart.top}px`;
    this.#overlay.append(cursor);
    this.#values.append(make("b", "", readout.title));
    for (const { style, label, gap, y } of readout.values) {
      if (y !== null) this.#overlay.append(placed("dot", readout.x, y));
      const swatch = chart.legend.find((entry) => entry.style === style)?.swatch ?? "";
      this.#values.append(make("div", "", fromEngine(swatch), make("span", "label", label), make("span", "gap", gap)));
    }
    const margin = 14;
    const width = this.#values.offsetWidth;
    const left = readout.x > this.#stage.clientWidth / 2 ? readout.x - margin - width : readout.x + margin;
    this.#values.style.left = `${Math.max(0, Math.min(left, this.#stage.clientWidth - width))}px`;
  }
}

/**
 * @param {string} className
 * @param {number} x
 * @param {number} y
 */
function placed(className, x, y) {
  const element = make("div", className);
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
  return element;
}
