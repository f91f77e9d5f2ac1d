"use strict";

// By kind, the functions that draw a figure's data into an element.
const figures = {};

const markers = ["circle", "rect", "triangle", "rectRot", "crossRot", "cross"];

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A menu that calls `show` with an option's index: now, and whenever another is chosen.
function menu(parent, title, labels, first, show) {
  if (labels.length > 1) {
    const select = add(add(parent, "label", { textContent: title }), "select");
    for (const label of labels) add(select, "option", { textContent: label });
    select.selectedIndex = first;
    select.onchange = () => show(select.selectedIndex);
  }
  queueMicrotask(() => show(first));
}

const ramp = [[238, 241, 245], [253, 212, 122], [240, 125, 54], [190, 34, 55], [72, 11, 66]];

// The colour of a share from 0 to 1 in a heat map.
function heat(share) {
  const place = share * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  const mix = (part, at) => Math.round(part + (ramp[below + 1][at] - part) * (place - below));
  return `rgb(${ramp[below].map(mix)})`;
}

function heatLegend(parent, most, unit) {
  const legend = add(parent, "p", { textContent: "0" });
  add(legend, "span", { className: "scale" }).style.background =
    `linear-gradient(to right, ${ramp.map((colour) => `rgb(${colour})`)})`;
  legend.append(`${most.toPrecision(3)} ${unit}`);
  return legend;
}

// Draws a whisker through each point that has a `margin`.
const whiskers = {
  id: "whiskers",
  afterDatasetDraw({ ctx, data, scales, chartArea }, { index, meta }) {
    const { data: points, borderColor } = data.datasets[index];
    ctx.save();
    ctx.strokeStyle = borderColor;
    ctx.lineWidth = 1;
    ctx.beginPath();
    points.forEach(({ y, margin }, at) => {
      if (!margin || y > scales.y.max) return;
      const { x } = meta.data[at];
      const ends = [y - margin, y + margin].map((end) =>
        Math.min(Math.max(scales.y.getPixelForValue(end), chartArea.top), chartArea.bottom));
      ctx.moveTo(x, ends[0]);
      ctx.lineTo(x, ends[1]);
      for (const end of ends) {
        ctx.moveTo(x - 3, end);
        ctx.lineTo(x + 3, end);
      }
    });
    ctx.stroke();
    ctx.restore();
  },
};

function datasetOf({ label, style, ink, marker, points }) {
  return {
    type: style === "bars" ? "bar" : "line",
    label,
    data: points,
    borderColor: ink,
    backgroundColor: style === "dashes" ? "transparent" : ink,
    borderWidth: style === "bars" ? 0 : 1.5,
    borderDash: style === "dashes" ? [6, 4] : [],
    showLine: style !== "dots",
    pointRadius: style === "dashes" ? 0 : 3,
    pointStyle: style === "dashes" ? "line" : markers[marker % markers.length],
    barPercentage: 1,
    categoryPercentage: 0.9,
  };
}

function describe({ dataset, raw, label, formattedValue }) {
  const margin = raw.margin ? ` ± ${raw.margin.toPrecision(2)}` : "";
  return `${dataset.label}: ${formattedValue}${margin} at ${raw.note ?? label}`;
}

figures.chart = (element, { x, y, top, categories, series }) => {
  const canvas = add(add(element, "div", { className: "chart" }), "canvas", { role: "img", ariaLabel: `${y} by ${x}` });
  const axis = (text) => ({ title: { display: true, text }, beginAtZero: true, grid: { color: "#eceef2" } });
  const most_in_legend = 32;
  new Chart(canvas, {
    data: { labels: categories, datasets: series.map(datasetOf) },
    plugins: [whiskers],
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: {
        x: { ...axis(x), type: categories.length > 0 ? "category" : "linear", offset: categories.length > 0 },
        y: { ...axis(y), max: top ?? undefined },
      },
      plugins: {
        legend: {
          display: series.length > 1 && series.length <= most_in_legend,
          position: "bottom",
          labels: { usePointStyle: true, boxHeight: 7 },
        },
        tooltip: { callbacks: { title: () => "", label: describe } },
      },
    },
  });
};

// One of several figures of a kind, chosen from a menu.
figures.choice = (element, { title, kind, first, options }) => {
  const controls = add(element, "div");
  const stage = add(element, "div");
  menu(controls, title, options.map(({ label }) => label), first, (index) => {
    for (const canvas of stage.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
    stage.replaceChildren();
    figures[kind](stage, options[index].data);
  });
};

addEventListener("DOMContentLoaded", () => {
  for (const element of document.querySelectorAll("figure")) {
    figures[element.dataset.kind](element, JSON.parse(element.firstChild.textContent));
  }
});
