// Plays a show made by pictures/show.py. It knows no game: it applies each frame's changes to
// elements by id, and reports edits by key.

const READABLE = 0.85; // the zoom that keeps the smallest text at 11 px
const STILL_WHOLE = 0.7; // down to this zoom, it is better to see a whole picture than to pan

const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
const button = (act, title, face) =>
  `<button type="button" data-act="${act}" title="${title}" aria-label="${title}">${face}</button>`;

const TEMPLATE = `
<div class="adv-bar">
  ${button("first", "First step (Home)", icon("M2 2h2v12H2zM14 2v12L5 8z"))}
  ${button("back", "Back (Left arrow)", icon("M10 1l2 2-5 5 5 5-2 2-7-7z"))}
  ${button("forward", "Forward (Right arrow)", icon("M6 1L4 3l5 5-5 5 2 2 7-7z"))}
  ${button("last", "Last step (End)", icon("M12 2h2v12h-2zM2 2v12l9-6z"))}
  <input class="adv-slider" type="range" min="0" value="0" aria-label="Step">
  <span class="adv-count"></span>
  ${button("more", "More controls", "More")}
  ${button("play", "Play or pause (Space)", "Play")}
  <select class="adv-speed" aria-label="Speed" title="Speed">
    <option value="3000">slow</option><option value="1200" selected>steady</option>
    <option value="300">fast</option><option value="50">very fast</option>
  </select>
  ${button("lines", "Line by line (L)", "Line by line")}
  ${button("predict", "Predict: ask before showing each step (P)", "Predict")}
  ${button("edit", "Edit a leaf (E, or double-click it)", "Edit a leaf")}
  ${button("out", "Zoom out (-)", "−")}
  ${button("in", "Zoom in (+)", "+")}
  ${button("fit", "Fit the whole picture (0)", "Fit")}
  ${button("full", "Full screen (F)", icon("M1 1h5v2H3v3H1zM10 1h5v5h-2V3h-3zM1 10h2v3h3v2H1zM13 10h2v5h-5v-2h3z"))}
</div>
<div class="adv-stage">
  <div class="adv-view" tabindex="-1"><div class="adv-canvas"></div></div>
  <div class="adv-legend"></div>
  <div class="adv-problem" role="alert"></div>
</div>
<div class="adv-say"><p aria-live="polite"><b class="adv-kind"></b><span class="adv-sentence"></span></p></div>
<div class="adv-code" aria-label="Source"><div class="adv-listing"></div></div>
<div class="adv-state"><div class="adv-variables" aria-label="Variables"></div></div>
<div class="adv-room"></div>`;

const KEYS = {
  ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back",
  Home: "first", End: "last", " ": "play", l: "lines", e: "edit", p: "predict", f: "full",
  "+": "in", "=": "in", "-": "out", 0: "fit",
};
const PANS = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };

function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const clamp = (least, value, most) => Math.min(Math.max(least, value), most);

// Makes a part as tall as its longest contents will need, with unseen copies of them.
function reserve(part, contents, length, fill) {
  part.querySelectorAll(".adv-reserved").forEach((copy) => copy.remove());
  for (const content of [...contents].sort((a, b) => length(b) - length(a)).slice(0, 12)) {
    const copy = part.appendChild(make(part.firstChild.tagName, "adv-reserved"));
    for (const { tagName, textContent } of fill(content)) {
      copy.appendChild(make(tagName, "")).dataset.text = textContent; // which no search finds
    }
  }
}

const sentence = ({ kind, say }) => [make("b", "", kind), make("span", "", say)];
const variables = (frame) => [
  make("b", "", frame.heading),
  ...frame.variables.map(([name, value, fresh]) => make("span", fresh ? "adv-fresh" : "", `${name} = ${value}`)),
];

// Scrolls a frame as little as will show the first of some elements, and as many more as fit with it.
function bringIntoView(frame, elements, margin) {
  const boxes = elements.map((element) => element?.getBoundingClientRect()).filter((box) => box?.width);
  const outer = frame.getBoundingClientRect();
  const shift = (start, end, size) => {
    let [low, high] = [boxes[0][start], boxes[0][end]];
    for (const box of boxes) {
      const both = [Math.min(low, box[start]), Math.max(high, box[end])];
      if (both[1] - both[0] <= size) [low, high] = both;
    }
    const [before, after] = [low - outer[start], outer[start] + size - high];
    if (before + after < 0) return before;
    return Math.min(before, after) < Math.min(margin, size / 5) ? (before - after) / 2 : 0;
  };
  if (boxes.length) frame.scrollBy(shift("left", "right", frame.clientWidth), shift("top", "bottom", frame.clientHeight));
}

// Tries each layout of stepper.css, keeps the first that shows the picture well, and gives back spare height.
function arrange(root, view) {
  const [say, code, listing] = root.querySelectorAll(".adv-say, .adv-code, .adv-listing");
  const cutOff = () => say.scrollHeight - say.clientHeight;
  const style = getComputedStyle(root);
  const [fills, type] = [+style.getPropertyValue("--adv-fill") > 0, parseFloat(style.fontSize) / 14];
  const { width, height } = view.size;
  const good = READABLE * (fills ? 1.5 * type : type);
  Object.assign(view, { least: READABLE * Math.min(type, 1.5), most: fills ? 3 : 1.15 * type });
  root.classList.toggle("adv-filling", fills);
  root.classList.remove("adv-starved");
  root.style.removeProperty("--spare");
  root.style.removeProperty("--more-code");

  const merit = (layout) => {
    root.dataset.layout = layout;
    const { offsetWidth, offsetHeight } = view.frame;
    if (layout !== "rows" && cutOff()) return 0;
    const cramped = layout === "corner" && offsetWidth < width * type; // "rows" would show it larger
    if (view.whole() >= STILL_WHOLE) return 1 + Math.min(view.whole(), good) - cramped / 100;
    return Math.min(1, offsetWidth / width / view.least) * Math.min(1, offsetHeight / height / view.least);
  };
  const wide = root.offsetWidth > 720 * type;
  const layouts = code.hidden || !wide ? ["column"] : ["beside", "tall", "corner", "rows"];
  const merits = layouts.map(merit);
  root.dataset.layout = layouts[merits.indexOf(Math.max(...merits))];
  root.classList.toggle("adv-starved", view.frame.offsetHeight < Math.min(170 * type, height * view.least));

  // So far the picture has had all the height that there is. Share it with the code.
  const largest = height * Math.min(view.most, view.whole() < STILL_WHOLE ? view.least : view.whole());
  const [room, unseen] = [view.frame.offsetHeight - 2, listing.offsetHeight - code.clientHeight];
  const give = (name, pixels) => {
    root.style.setProperty(name, `${pixels}px`);
    if (cutOff()) root.style.setProperty(name, `${Math.max(0, pixels - cutOff())}px`);
  };
  const under = !["beside", "tall"].includes(root.dataset.layout);
  if (under) give("--more-code", clamp(0, room - clamp(height * good, room - 80 * type, largest), unseen));
  const spare = Math.min(view.frame.offsetHeight - 2 - largest, under ? Infinity : -unseen);
  if (!fills) give("--spare", Math.max(0, Math.floor(spare)));
  view.resize();
}

// The picture in its scrolling frame: zooming and dragging. A finger scrolls it natively.
class View {
  constructor(frame, canvas) {
    Object.assign(this, { frame, canvas, chosen: null, dragged: false });
    frame.addEventListener("pointerdown", () => (this.dragged = false));
    frame.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || event.pointerType !== "mouse" || event.target.matches("input")) return;
      this.dragged ||= Math.abs(event.movementX) + Math.abs(event.movementY) > 2;
      frame.scrollBy(-event.movementX, -event.movementY);
    });
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(this.scale * (event.deltaY < 0 ? 1.1 : 1 / 1.1));
    }, { passive: false });
  }

  load(markup) {
    this.canvas.innerHTML = markup;
    this.svg = this.canvas.firstChild;
    this.size = this.svg.viewBox.baseVal;
  }

  whole() {
    const { offsetWidth, offsetHeight } = this.frame;
    return Math.min((offsetWidth - 2) / this.size.width, (offsetHeight - 2) / this.size.height);
  }

  resize() {
    this.scale = this.chosen ?? (this.whole() < STILL_WHOLE ? this.least : Math.min(this.whole(), this.most));
    this.svg.style.width = `${this.size.width * this.scale}px`;
    this.svg.style.height = `${this.size.height * this.scale}px`;
  }

  zoom(scale) {
    const { frame } = this;
    const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    this.chosen = Math.min(4, Math.max(Math.min(this.whole(), 0.5), scale));
    this.resize();
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
  }
}

class Stepper {
  constructor(model, root) {
    Object.assign(this, { model, root, byLine: false, predicting: false, asked: false, timer: null, editor: null });
    root.innerHTML = TEMPLATE;
    this.part = (name) => root.querySelector(`.adv-${name}`);
    this.control = (act) => root.querySelector(`[data-act="${act}"]`);
    this.view = new View(this.part("view"), this.part("canvas"));
    this.acts = {
      first: () => this.go(0),
      back: () => (this.asked ? this.paint(this.at) : this.move(-1)),
      forward: () => (this.predicting && !this.asked ? this.askForPrediction() : this.move(1)),
      predict: () => { this.predicting = !this.predicting; this.paint(this.at); },
      full: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
      last: () => this.go(this.frames.length - 1),
      play: () => this.play(!this.timer),
      lines: () => {
        this.byLine = !this.byLine;
        this.go(this.byLine ? this.at : this.show.events[this.event()]);
        this.layOut();
      },
      more: () => {
        this.control("more").setAttribute("aria-pressed", this.part("bar").classList.toggle("adv-open"));
        this.layOut();
      },
      edit: () => this.edit(this.nearestEditable()),
      in: () => this.view.zoom(this.view.scale * 1.25),
      out: () => this.view.zoom(this.view.scale / 1.25),
      fit: () => this.view.zoom(this.view.whole()),
    };
    root.addEventListener("fullscreenchange", () => {
      this.view.chosen = null;
      this.layOut();
      if (!this.editor) root.focus({ preventScroll: true });
    });
    root.addEventListener("mousedown", (event) => { // with the editor open, one tap moves it
      if (this.editor && event.target.dataset.key in this.show.editable) event.preventDefault();
    });
    root.addEventListener("click", (event) => this.onClick(event));
    root.addEventListener("dblclick", (event) => this.onDoubleClick(event));
    root.addEventListener("keydown", (event) => this.onKey(event));
    this.part("slider").addEventListener("input", ({ target }) => {
      this.play(false);
      this.go(this.byLine ? +target.value : this.show.events[+target.value]);
    });
    this.load();
  }

  load() {
    const show = (this.show = JSON.parse(this.model.get("data")));
    const find = (number) => show.pool[number];
    this.closeEditor();
    this.view.load(show.svg);
    const index = (name) =>
      new Map([...this.view.svg.querySelectorAll(`[data-${name}]`)].map((e) => [e.dataset[name], e]));
    this.marks = index("id");
    this.targets = index("key");
    this.frames = show.frames.map(([kind, say, heading, focus, row, variables, changes]) => ({
      kind: find(kind), say: find(say), heading: find(heading), focus, row,
      variables: variables.map(find), changes: changes.map(find),
    }));
    const told = new Map(this.frames.map((frame) => [frame.say, frame])).values();
    reserve(this.part("say"), told, (frame) => frame.kind.length + frame.say.length, sentence);
    const length = (frame) => frame.variables.reduce((sum, [name, value]) => sum + name.length + value.length + 5, 0);
    reserve(this.part("state"), this.frames, length, variables);
    this.part("legend").innerHTML = show.legend;
    this.part("listing").innerHTML = show.code.map(([number, indent, html]) =>
      `<div style="--indent:${indent}"><i>${number ?? ""}</i><u>${" ".repeat(indent)}</u>${html.replace(/^(<[^>]*>)?\s+/, "$1")}</div>`).join("");
    const rows = this.part("listing").children;
    const reach = (row) => rows[row].textContent.length - String(show.code[row][0]).length - show.code[row][1] / 2;
    const reaches = show.code.map((_, row) => reach(row)).sort((a, b) => b - a);
    const letters = Math.min(reaches[0] ?? 0, Math.max(68, reaches[1] ?? 0)); // one long line may wrap
    this.root.style.setProperty("--letters", clamp(48, letters, 84));
    this.part("code").hidden = !show.code.length;
    this.part("state").hidden = !this.frames.some((frame) => frame.variables.length);
    for (const [act, label] of Object.entries(show.words)) {
      const title = `${label} (${act[0].toUpperCase()})`;
      Object.assign(this.control(act), { textContent: label, title, ariaLabel: title });
    }
    this.control("edit").hidden = !Object.keys(show.editable).length;
    this.control("lines").hidden = show.events.length === this.frames.length;
    this.at = -1;
    this.paint(show.events[Math.min(this.model.get("index"), show.events.length - 1)]);
    this.layOut();
  }

  layOut() {
    if (!this.root.offsetWidth) return;
    arrange(this.root, this.view);
    this.reveal();
  }

  // The last event at or before the current frame.
  event() {
    return Math.max(0, this.show.events.findLastIndex((frame) => frame <= this.at));
  }

  move(by) {
    const to = this.byLine ? this.at + by : this.show.events[this.event() + by];
    if (this.frames[to]) this.go(to);
    return Boolean(this.frames[to]);
  }

  askForPrediction() {
    if (this.at === this.frames.length - 1) return;
    this.asked = true;
    this.part("say").dataset.kind = this.part("kind").textContent = "predict";
    this.part("sentence").textContent = "What happens next, and why? Press again to see.";
  }

  go(to) {
    this.paint(to);
    this.model.set("index", this.event());
    this.model.save_changes();
  }

  // Sets one attribute, and returns the change that would undo it.
  apply([id, attribute, value]) {
    const mark = this.marks.get(id);
    const old = attribute === "text" ? mark.textContent : mark.getAttribute(attribute);
    if (attribute === "text") mark.textContent = value;
    else mark.setAttribute(attribute, value);
    return [id, attribute, old];
  }

  paint(to) {
    while (this.at < to) {
      const frame = this.frames[++this.at];
      frame.undo = frame.changes.map((change) => this.apply(change));
    }
    while (this.at > to) this.frames[this.at--].undo.forEach((change) => this.apply(change));

    const frame = this.frames[to];
    this.asked = false;
    const [place, total] = this.byLine ? [to, this.frames.length] : [this.event(), this.show.events.length];
    Object.assign(this.part("slider"), { max: total - 1, value: place });
    this.part("count").textContent = `${place + 1} / ${total}`;
    this.part("count").style.setProperty("--digits", String(total).length);
    this.control("lines").setAttribute("aria-pressed", this.byLine);
    this.control("predict").setAttribute("aria-pressed", this.predicting);
    this.root.classList.toggle("adv-by-line", this.byLine);
    this.part("say").dataset.kind = this.part("kind").textContent = frame.kind;
    this.part("sentence").textContent = frame.say;
    this.part("variables").replaceChildren(...variables(frame));
    this.part("lit")?.classList.remove("adv-lit");
    this.part("listing").children[frame.row]?.classList.add("adv-lit");
    this.reveal();
  }

  reveal() {
    bringIntoView(this.part("code"), [this.part("lit") ?? this.part("listing").firstChild], 20);
    bringIntoView(this.part("state"), [this.part("fresh")], 0);
    const glows = [".s-here", ".s-reason"].flatMap((style) => [...this.view.svg.querySelectorAll(style)]);
    const landmarks = this.show.landmarks.map((id) => this.marks.get(id));
    const focus = this.targets.get(this.frames[this.at].focus);
    if (!this.editor) bringIntoView(this.view.frame, [focus, ...glows, ...landmarks], 70);
  }

  play(on) {
    clearTimeout(this.timer);
    this.timer = null;
    this.control("play").textContent = on ? "Pause" : "Play";
    if (!on) return;
    const tick = () => {
      if (this.at === this.frames.length - 1) return this.play(false);
      this.timer = setTimeout(() => (this.move(1) ? tick() : this.play(false)), +this.part("speed").value);
    };
    if (this.at === this.frames.length - 1) this.go(0);
    else this.move(1);
    tick();
  }

  act(name) {
    if (["first", "back", "forward", "last", "edit"].includes(name)) this.play(false);
    this.part("problem").textContent = "";
    if (!this.control(name).hidden) this.acts[name]();
  }

  onClick({ target, detail, pointerType }) {
    const { key } = target.dataset;
    const again = pointerType === "touch" && key === this.beforeClick?.key;
    if (key in this.show.editable && (this.editor || again)) return this.edit(key);
    const act = target.closest("[data-act]")?.dataset.act;
    if (detail && !target.closest("input, select")) this.root.focus({ preventScroll: true });
    if (act) return this.act(act);
    if (detail > 1) return;
    this.beforeClick = { key, at: this.at };
    if (!this.view.dragged && key in this.show.jumps) {
      this.play(false);
      const { scrollLeft, scrollTop } = this.view.frame;
      this.go(this.show.jumps[key]);
      this.view.frame.scrollTo(scrollLeft, scrollTop); // the node stays under the pointer
    }
  }

  onDoubleClick({ target }) {
    const { key, at } = this.beforeClick ?? {};
    if (target.dataset.key !== key || !(key in this.show.editable)) return;
    this.go(at); // the first click of the two was not meant as a jump
    this.edit(key);
  }

  onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, .adv-editor")) return;
    const act = KEYS[key.length === 1 ? key.toLowerCase() : key];
    const last = this.byLine ? this.frames.length - 1 : this.show.events.at(-1);
    const stuck = { PageDown: this.at >= last, PageUp: !this.at && !this.asked }[key];
    if (stuck && !this.root.matches(":fullscreen")) return; // a clicker goes on to what is around the stepper
    const onButton = target.matches("button") && (key === " " || (key === "Enter" && !event.shiftKey));
    if (onButton) target.click();
    else if (event.shiftKey && PANS[key]) this.view.frame.scrollBy(...PANS[key]);
    else if (act) this.act(act);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  nearestEditable() {
    const keys = [...this.targets.keys()];
    const from = Math.max(0, keys.indexOf(this.frames[this.at].focus));
    return [...keys.slice(from), ...keys].find((key) => key in this.show.editable);
  }

  edit(key) {
    this.closeEditor();
    const target = this.targets.get(key);
    this.play(false);
    bringIntoView(this.view.frame, [target], 40);
    const [box, canvas] = [target.getBoundingClientRect(), this.part("canvas").getBoundingClientRect()];
    const editor = (this.editor = make("input", "adv-editor"));
    editor.value = this.show.editable[key];
    editor.ariaLabel = editor.title = "New value. Enter runs again; Up, Down or a tap picks another; Escape cancels.";
    Object.assign(editor, { enterKeyHint: "go", autocapitalize: "off" });
    editor.dataset.lmSuppressShortcuts = true;
    const width = Math.max(56, box.width + 16);
    const left = Math.max(0, Math.min((box.left + box.right - width) / 2 - canvas.left, canvas.width - width));
    Object.assign(editor.style, { left: `${left}px`, top: `${box.top - canvas.top}px`, width: `${width}px` });
    editor.addEventListener("blur", () => this.editor === editor && this.closeEditor());
    editor.addEventListener("keydown", (event) => {
      const keys = Object.keys(this.show.editable);
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (by) this.edit(keys.at((keys.indexOf(key) + by) % keys.length));
      else if (event.key === "Enter") this.ask({ key, text: editor.value });
      else if (event.key === "Escape") this.closeEditor();
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.part("canvas").append(editor);
    editor.focus({ preventScroll: true });
    editor.select();
  }

  closeEditor() {
    const { editor } = this;
    this.editor = null;
    if (editor && document.activeElement === editor) this.root.focus({ preventScroll: true });
    editor?.remove();
  }

  ask(message) {
    this.model.send(message);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => {
      this.part("problem").textContent = "Waiting for Python. If the kernel was restarted, run this cell again.";
    }, 3000);
  }

  onAnswer({ busy }) {
    clearTimeout(this.waiting);
    this.part("problem").textContent = busy ? "" : this.model.get("problem");
    if (!busy && !this.model.get("problem")) this.closeEditor();
  }
}

function render({ model, el }) {
  const root = make("div", "adv adv-stepper");
  Object.assign(root, { tabIndex: 0, role: "group", ariaLabel: "Stepper. The arrow keys step." });
  el.append(root);
  const stepper = new Stepper(model, root);
  model.on("change:data", () => stepper.load());
  model.on("change:index", () => {
    const to = stepper.show.events[model.get("index")];
    if (model.get("index") !== stepper.event() && to !== undefined) stepper.paint(to);
  });
  model.on("msg:custom", (message) => stepper.onAnswer(message));
  const observer = new ResizeObserver(() => stepper.layOut());
  observer.observe(stepper.part("room"));
  return () => { observer.disconnect(); stepper.play(false); };
}

export default { render };
