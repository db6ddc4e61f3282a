"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const pen = byId("chart").getContext("2d");
const scrub = byId("scrub");
const [OWN, DUTY, OTHER] = ["#0b5cad", "#c2410c", "#64748b"];
let replay, timer;

function fill(table, header, rows) {
  table.replaceChildren();
  return [header, ...rows].map((cells, index) => {
    const row = table.insertRow();
    for (const value of cells) row.appendChild(document.createElement(index ? "td" : "th")).append(value ?? "–");
    return row;
  }).slice(1);
}

function showTotals() {
  const keys = Object.keys(data.totals).filter((key) => typeof data.totals[key] === "number");
  const rules = Object.keys(data.totals.colregs_by_rule);
  const groups = [["all", data.totals], ...Object.entries(data.totals.groups)];
  fill(byId("totals"), ["", ...keys.map((key) => key.replaceAll("_", " ")), ...rules.map((rule) => `Rule ${rule}`)],
    groups.map(([name, t]) => [name, ...keys.map((key) => t[key]), ...rules.map((rule) => t.colregs_by_rule[rule])]));
}

function frameChart() {
  const points = [...replay.route, ...replay.frames.map((frame) => frame[1][0])];
  const [[south, north], [west, east]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
  const { width, height } = pen.canvas;
  const scale = 0.8 * Math.min(width / (east - west + 50), height / (north - south + 50));
  return { scale, at: ([n, e]) => [width / 2 + (e - (west + east) / 2) * scale, height / 2 - (n - (south + north) / 2) * scale] };
}

function line(view, points, colour, width, dash = []) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...view.at(point));
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dash);
  pen.stroke();
}

function hull(view, pose, length, colour, label) {
  const size = Math.max(length * view.scale, 16) / 10;
  pen.save();
  pen.translate(...view.at(pose));
  pen.fillStyle = colour;
  pen.fillText(label, 12, -10);
  pen.rotate(pose[2]);
  pen.scale(size, size);
  pen.fill(new Path2D("M0-5 2-1.5V5H-2V-1.5Z"));
  pen.restore();
}

function draw() {
  const index = Number(scrub.value), view = replay.view;
  const [time, poses, order, targets, alarms] = replay.frames[index];
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.font = "17px system-ui, sans-serif";
  pen.fillStyle = "#e7d8a8";
  for (const ring of replay.land) { line(view, [...ring, ring[0]], "#a8955a", 1); pen.fill(); }
  if (replay.fence) line(view, [...replay.fence, replay.fence[0]], "#b91c1c", 1.5, [3, 5]);
  line(view, replay.route, OTHER, 1.5, [10, 8]);
  line(view, replay.frames.map((frame) => frame[1][0]), "#9ec5ea", 2);
  poses.forEach((pose, ship) => {
    const id = replay.ids[ship - 1], duty = targets.some((target) => target[0] === id);
    const colour = ship === 0 ? OWN : duty ? DUTY : OTHER;
    line(view, replay.frames.slice(0, index + 1).map((frame) => frame[1][ship]), colour, ship ? 1 : 3);
    hull(view, pose, replay.lengths[ship], colour, ship && (duty || poses.length < 10) ? replay.names[ship - 1] || id : "");
  });
  const bar = 10 ** Math.floor(Math.log10(300 / view.scale));
  pen.fillStyle = "#1f2937";
  pen.fillRect(20, pen.canvas.height - 20, bar * view.scale, 3);
  pen.fillText(`${bar} m, north up`, 20, pen.canvas.height - 30);
  byId("order").textContent = `${time} s: ` + (order ? `${order.course_deg}° at ${order.speed_kn} kn, by ${order.by}. ${order.why}` : "no order");
  byId("alarms").textContent = alarms.join(" · ");
  fill(byId("targets"), ["Target", "Range m", "CPA m", "TCPA s", "Risk", "Encounter", "Own role"], targets);
}

function choose(episode, row) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  row.classList.add("chosen");
  replay = episode.replay;
  replay.view = frameChart();
  byId("name").textContent = `${episode.name} (--seed ${episode.seed} --episodes 1)`;
  scrub.max = replay.frames.length - 1;
  scrub.value = 0;
  draw();
}

function showEpisodes() {
  const buttons = data.episodes.map(({ name }) => Object.assign(document.createElement("button"), { textContent: name }));
  const rows = fill(byId("episodes"), ["Episode", "Result", "COLREGs", "Delay s"],
    data.episodes.map((e, index) => [e.replay ? buttons[index] : e.name, e.faults.join("; ") || "passed", e.colregs, e.delay_s]));
  data.episodes.forEach((episode, index) => {
    rows[index].cells[1].className = episode.faults.length ? "bad" : "";
    buttons[index].onclick = () => choose(episode, rows[index]);
  });
  buttons[0].click();
}

function togglePlay() {
  const advance = () => { scrub.stepUp(); draw(); if (scrub.value === scrub.max) togglePlay(); };
  timer = timer ? clearInterval(timer) : setInterval(advance, 40);
  byId("play").textContent = timer ? "Pause" : "Play";
}

function nextOrder() {
  const from = Number(scrub.value), said = (frame) => `${frame[2]?.by} ${frame[2]?.why}`;
  const next = replay.frames.findIndex((frame, index) => index > from && said(frame) !== said(replay.frames[from]));
  scrub.value = next < 0 ? scrub.max : next;
  draw();
}

byId("title").textContent = `Searoom bench: ${data.suite}, with the ${data.helm} helm`;
scrub.oninput = draw;
byId("play").onclick = togglePlay;
byId("next").onclick = nextOrder;
showTotals();
showEpisodes();
