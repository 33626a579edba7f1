// Shows HTML that Python writes, and reports clicks by key with the text of every field.

function render({ model, el }) {
  el.innerHTML = `<div class="adv adv-panel" tabindex="-1"><div class="adv-body"></div>
    <div class="adv-progress"></div><div class="adv-problem" role="alert"></div></div>`;
  const root = el.firstChild;
  const [body, progress, problem] = root.children;
  const all = (selector) => [...body.querySelectorAll(selector)];
  const edited = new Map(); // fields typed in since Python was last told
  let waiting;
  let pressed; // how things stood at the press that Python is answering
  let opener; // the key that opened what stands in the panel's place
  let wanted; // what had the focus, while a busy sign stands in its place
  let first = {}; // the last click that was not the second of a double click

  // What was said of an answer does not hold for the one being typed.
  function outdate(input) {
    body.querySelector('.adv-verdict[data-tone="right"]')?.replaceChildren();
    body.querySelector(".adv-last")?.removeAttribute("hidden");
    input.closest("[data-mark]")?.removeAttribute("data-mark");
  }

  // Redrawing keeps the focus, the scrolling and any typing that Python has not heard of.
  function draw() {
    const focused = document.activeElement;
    const { key, field } = (body.contains(focused) ? focused.dataset : focused === root && wanted) || {};
    const { selectionStart, selectionEnd } = focused;
    const scrolled = all(".adv-scroll").map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop }));
    const strip = model.get("strip");
    body.innerHTML = strip ? `<div class="adv-strip">${strip}</div>` : model.get("html");
    (body.querySelector("[data-problem]") ?? root).append(problem);
    all(".adv-scroll").forEach((element, index) => element.scrollTo(scrolled[index]));
    for (const input of all("[data-field]").filter(({ dataset }) => edited.has(dataset.field))) {
      input.value = edited.get(input.dataset.field);
      outdate(input);
    }
    wanted = body.querySelector(".adv-busy") && { key, field };
    if (key === undefined && field === undefined) return;
    const reachable = wanted ? [] : all("[tabindex], button, [data-field]");
    const same = reachable.find(({ dataset }) => dataset.key === key && dataset.field === field);
    (same ?? reachable[0] ?? root).focus({ preventScroll: true });
    same?.setSelectionRange?.(selectionStart, selectionEnd);
  }

  // What a press opens comes into sight. It is drawn a moment later, so its box is watched a while.
  function bringIntoSight() {
    const box = el.closest(".adv-holder") ?? root;
    const watcher = new ResizeObserver(() => box.scrollIntoView({ block: "nearest" }));
    watcher.observe(box);
    const stop = () => watcher.disconnect();
    setTimeout(stop, 5000);
    for (const event of ["wheel", "pointerdown"]) addEventListener(event, stop, { once: true });
    if (!model.get("strip")) all("[data-key]").find(({ dataset }) => dataset.key === opener)?.focus({ preventScroll: true });
  }

  function press(key, edition = model.get("edition")) {
    const fields = Object.fromEntries(all("[data-field]").map((input) => [input.dataset.field, input.value]));
    edited.clear();
    if (!model.get("strip")) opener = key;
    pressed = { height: root.offsetHeight, said: said()?.textContent };
    model.send({ key, fields, edition });
    awaitPython();
  }

  // A press may make the panel taller, or bring a message. Neither stays under the fold.
  const said = () => root.querySelector(".adv-problem:not(:empty), .adv-verdict:not(:empty)");
  function answered() {
    if (root.offsetHeight > pressed.height + 40) root.scrollIntoView({ block: "nearest" });
    if (said()?.textContent !== pressed.said) said()?.scrollIntoView({ block: "nearest" });
    pressed = undefined;
  }

  function awaitPython() {
    root.ariaBusy = true;
    clearTimeout(waiting);
    waiting = setTimeout(() => {
      problem.textContent = "Waiting for Python. If the kernel was restarted, run this cell again.";
    }, 4000);
  }

  const pressable = (target) => target.closest("[data-key]:not([aria-disabled])");
  body.addEventListener("input", ({ target }) => {
    edited.set(target.dataset.field, target.value);
    outdate(target);
  });
  // A double click presses a button once. On a picture, both clicks are for the board first seen.
  body.addEventListener("click", ({ target, detail, timeStamp }) => {
    const second = detail > 1 && timeStamp - first.timeStamp < 500;
    if (!second) first = { timeStamp, edition: model.get("edition") };
    const hit = pressable(target);
    if (hit && !(second && hit.matches("button"))) press(hit.dataset.key, first.edition);
  });
  body.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const entered = key === "Enter" && target.dataset.enter;
    if (!entered && !((key === "Enter" || key === " ") && pressable(target))) return;
    if (!event.repeat) press(entered || target.dataset.key);
    event.preventDefault();
    event.stopPropagation();
  });
  model.on("change:html change:strip", draw);
  model.on("change:strip", bringIntoSight);
  model.on("change:problem", () => (problem.textContent = model.get("problem")));
  model.on("msg:custom", ({ bar = "", busy }) => {
    clearTimeout(waiting);
    root.ariaBusy = busy ?? root.ariaBusy;
    progress.textContent = bar;
    problem.textContent = model.get("problem");
    if (pressed && busy === false) answered();
  });
  for (const id of model.get("follows")) {
    const moved = (_control, { updated_view: byHand }) => byHand && el.isConnected && awaitPython();
    model.widget_manager.get_model(id).then((control) => control.on("change", moved));
  }
  // A stepper under the panel gets the height that the panel and any controls leave.
  const above = new ResizeObserver(() => {
    const [box, controls] = [el.parentElement, el.previousElementSibling];
    if (!box?.matches(".adv-holder, .adv-explorer")) return;
    if (controls) above.observe(controls);
    box.style.setProperty("--above", `${(controls?.offsetHeight ?? 0) + body.offsetHeight + 24}px`);
  });
  above.observe(body);
  draw();
  problem.textContent = model.get("problem");
}

export default { render };
