// The graph of Red's expected result. It stretches to any size, so its dots are HTML rather than SVG.
import { html, svg } from "../dom.js";

/** @typedef {{ expected: number }} Expectation */

/**
 * @param {{ mark: number | null, played: Expectation, better: Expectation | null }[]} reviews One for each move.
 * @returns {Element[]}
 */
export function drawGraph(reviews) {
  const heights = [reviews[0].better ?? reviews[0].played, ...reviews.map((review) => review.played)]
    .map((worth) => 96 - worth.expected * 0.092);
  const points = heights.map((y, ply) => `${(100 * ply) / reviews.length},${y}`).join(" ");
  /** @type {(side: string, top: number) => SVGElement} */
  const half = (side, top) =>
    svg("svg", { y: top, width: 100, height: 50, viewBox: `0 ${top} 100 50` }, [
      svg("polygon", { class: side, points: `0,50 ${points} 100,50` }),
    ]);
  const dots = reviews.flatMap(({ mark }, index) => {
    if (mark === null) return [];
    const dot = html("i", { class: `dot mark${mark}` });
    Object.assign(dot.style, { left: `${(100 * (index + 1)) / reviews.length}%`, top: `${heights[index + 1]}%` });
    return [dot];
  });
  const plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, [
    half("red-ahead", 0),
    half("black-ahead", 50),
    svg("path", { class: "level", d: "M0 50H100" }),
    svg("polyline", { class: "trace", points }),
  ]);
  return [plot, html("i", { id: "cursor" }), ...dots];
}
