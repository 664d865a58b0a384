// A line chart over time. The lines are stretched SVG and the labels HTML, so it fits any width.
import { h, number } from "./ui.js";

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * `points` are [unix ms, value], oldest first. `tone` is ok, warn, bad or info.
 * @param {{name: string, points: number[][], tone?: string}[]} series
 * @param {{format?: (value: number) => string, span?: number[]}} [options] `span` is the first and last time to show
 */
export function chart(series, { format = number, span } = {}) {
  const points = series.flatMap((s) => s.points);
  if (!points.length) return h("div", { class: "chart empty" }, "No data yet");
  const [first, last] = span ?? [Math.min(...points.map(([at]) => at)), Math.max(...points.map(([at]) => at))];
  const peak = Math.max(...points.map(([, value]) => value));
  const unit = 10 ** Math.floor(Math.log10(peak || 1));
  const top = Math.ceil((peak || 1) / unit) * unit;
  const lines = series.filter((s) => s.points.length).map((s) => {
    const xy = s.points.map(([at, value]) => [((at - first) / (last - first || 1)) * 100, 100 - (value / top) * 100]);
    const line = `M${xy[0]}L${xy.join("L")}`;
    return svg("g", { class: s.tone ?? "" }, svg("path", { class: "area", d: `${line}V100H${xy[0][0]}Z` }), svg("path", { class: "line", d: line }));
  });
  const label = `${series.map((s) => s.name).join(" and ")}, at most ${format(peak)}`;
  const clock = (/** @type {number} */ at) => h("span", null, new Date(at).toLocaleTimeString([], { timeStyle: "short" }));
  return h("figure", { class: "chart" },
    h("div", { class: "y" }, h("span", null, format(top)), h("span", null, "0")),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label }, ...lines),
    h("figcaption", null, clock(first), series.length > 1 && series.map((s) => h("span", { class: `legend ${s.tone ?? ""}` }, s.name)), clock(last)));
}
