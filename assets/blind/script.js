// Plays the clips, keeps the answers, and saves them as CSV. It treats every clip alike, and knows nothing of the key.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [view, form, slider] = ["view", "form", "time"].map(byId);
const FIELDS = ["answer", "confidence", "comment"];
const TRAIL_S = 3;
const SMALLEST_BODY_PX = 36;
const STORE = `thigmo-blind-${data.test}`;

const pxPerM = 1120 / Math.max(...data.size_m);
[view.width, view.height] = data.size_m.map((side) => Math.max(1, Math.round(side * pxPerM)));
const bodyPx = Math.max(data.body_m * pxPerM, SMALLEST_BODY_PX);
const walls = Object.assign(new Image(), { src: data.walls, onload: draw });
const clips = data.clips.map(unpack);
const lengthS = (clips[0].length - 1) / data.fps;
const answers = recall();
let [current, timeS, playing, lastMs] = [0, 0, false, 0];

// The hips and the tail are dragged behind the body's middle, so a mouse that jitters on the spot does not spin.
function unpack(text) {
  const bytes = new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
  const share = (offset) => bytes.getUint16(offset, true) / 65535;
  const place = (_, frame) => [share(4 * frame) * view.width, (1 - share(4 * frame + 2)) * view.height];
  const places = Array.from({ length: bytes.byteLength / 4 }, place);
  const [x, y] = places[0];
  const ahead = places.find((at) => Math.hypot(at[0] - x, at[1] - y) > bodyPx / 3) ?? [x + 1, y];
  const links = [0.3, 0.16, 0.14, 0.14, 0.14, 0.14, 0.14].map((length) => length * bodyPx);
  let joints = links.map(() => [x + 1e3 * (x - ahead[0]), y + 1e3 * (y - ahead[1])]);
  return places.map((middle) => {
    let leader = middle;
    joints = joints.map((joint, nth) => {
      const apart = Math.hypot(joint[0] - leader[0], joint[1] - leader[1]) || 1;
      leader = between(leader, joint, links[nth] / apart);
      return leader;
    });
    return [middle, ...joints];
  });
}

function between(from, to, share) {
  return from.map((value, axis) => value + (to[axis] - value) * share);
}

function draw() {
  const [pen, clip] = [view.getContext("2d"), clips[current]];
  const frame = Math.min(Math.floor(timeS * data.fps), clip.length - 2);
  const joints = clip[frame].map((joint, nth) => between(joint, clip[frame + 1][nth], timeS * data.fps - frame));
  const line = (points, width, colour) => {
    Object.assign(pen, { lineWidth: width, strokeStyle: colour, lineJoin: "round", lineCap: "round" });
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  };
  pen.resetTransform();
  pen.clearRect(0, 0, view.width, view.height);
  if (walls.complete) pen.drawImage(walls, 0, 0, view.width, view.height);
  if (byId("trail").checked) {
    const past = clip.slice(Math.max(0, frame - TRAIL_S * data.fps), frame + 1).map(([middle]) => middle);
    line([...past, joints[0]], 4, "#9fd3c1");
  }
  line(joints.slice(1), 0.04 * bodyPx, "#c08f8f");
  drawBody(pen, joints);
  slider.value = timeS;
  byId("clock").textContent = `${Math.floor(timeS)} of ${Math.round(lengthS)} s`;
  byId("play").textContent = playing ? "Pause" : timeS < lengthS ? "Play" : "Replay";
}

// In body lengths, with the nose towards +x.
function drawBody(pen, [[x, y], hips]) {
  const shape = (fill, trace) => {
    pen.beginPath();
    trace();
    pen.fillStyle = fill;
    pen.fill();
    pen.stroke();
  };
  // With its nose at the floor's edge a mouse rears, and looks shorter from above.
  const heading = Math.atan2(y - hips[1], x - hips[0]);
  const toEdge = (at, side, way) => (way > 0 ? side - at : at) / Math.max(Math.abs(way), 1e-6);
  const roomPx = Math.min(toEdge(x, view.width, Math.cos(heading)), toEdge(y, view.height, Math.sin(heading)));
  const lackPx = Math.min(0.4 * bodyPx, Math.max(0, 0.5 * bodyPx - roomPx));
  pen.translate(x, y);
  pen.rotate(heading);
  pen.translate(-0.7 * lackPx, 0);
  pen.scale(bodyPx - 0.6 * lackPx, bodyPx);
  Object.assign(pen, { lineWidth: 0.016, strokeStyle: "#181a20" });
  shape("#b9b3aa", () => {
    pen.moveTo(0.5, 0);
    pen.bezierCurveTo(0.3, 0.2, -0.46, 0.38, -0.46, 0);
    pen.bezierCurveTo(-0.46, -0.38, 0.3, -0.2, 0.5, 0);
  });
  for (const side of [-1, 1]) {
    shape("#e8a0a0", () => pen.arc(0.18, side * 0.15, 0.08, 0, 2 * Math.PI));
    shape("#181a20", () => pen.arc(0.34, side * 0.05, 0.012, 0, 2 * Math.PI));
  }
}

function animate(nowMs) {
  if (playing) {
    // A page that was hidden goes on from where it stopped.
    timeS = Math.min(lengthS, timeS + Math.min(0.25, (nowMs - lastMs) / 1000));
    playing = timeS < lengthS;
    draw();
  }
  lastMs = nowMs;
  requestAnimationFrame(animate);
}

function seek(toS, play) {
  [timeS, playing] = [toS, play];
  draw();
}

function show(index, play) {
  current = index;
  form.reset();
  FIELDS.forEach((field) => (form.elements[field].value = answers[index][field] ?? ""));
  byId("which").textContent = `Clip ${index + 1} of ${clips.length}`;
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === clips.length - 1;
  showProgress();
  seek(0, play);
}

function showProgress() {
  const done = answers.filter(({ answer }) => answer).length;
  [...byId("clips").children].forEach((button, index) => {
    button.className = answers[index].answer ? "done" : "";
    button.setAttribute("aria-current", index === current);
  });
  byId("progress").textContent = `${done} of ${clips.length} answered`;
  byId("download").className = done === clips.length ? "main" : "";
  byId("download").disabled = done === 0;
}

// Some browsers give a local file no storage. The answers then last as long as the page is open.
function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(STORE));
    return clips.map((_, index) => ({ ...kept?.[index] }));
  } catch {
    return clips.map(() => ({}));
  }
}

function remember() {
  FIELDS.forEach((field) => (answers[current][field] = form.elements[field].value));
  showProgress();
  try {
    localStorage.setItem(STORE, JSON.stringify(answers));
  } catch {
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

function download() {
  // The apostrophe keeps a spreadsheet from running a comment as a formula.
  const cell = (text = "") => `"${text.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const rows = answers.map((given, index) => [data.test, index + 1, given.answer, given.confidence, cell(given.comment)]);
  const text = [["test", "clip", ...FIELDS], ...rows].map((row) => `${row.join(",")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "answers.csv" }).click();
}

clips.forEach((_, index) => {
  const button = { type: "button", textContent: index + 1, onclick: () => show(index, true) };
  byId("clips").append(Object.assign(document.createElement("button"), button));
});
slider.max = lengthS;
slider.oninput = () => seek(Number(slider.value), false);
form.oninput = remember;
form.onsubmit = (event) => event.preventDefault();
byId("play").onclick = () => seek(timeS < lengthS ? timeS : 0, !playing);
byId("trail").onchange = draw;
byId("previous").onclick = () => show(current - 1, true);
byId("next").onclick = () => show(current + 1, true);
byId("download").onclick = download;
show(Math.max(0, answers.findIndex(({ answer }) => !answer)), false);
requestAnimationFrame(animate);
