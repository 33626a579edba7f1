// Follows stepper.js in a saved page: starts each stepper, and shows the slides of classroom/slides.py.

const all = (within, selector) => [...within.querySelectorAll(selector)];

function start(within) {
  for (const holder of all(within, ".adv-offline:not(:has(.adv-stepper))")) {
    const values = { data: holder.firstChild.textContent, index: +holder.dataset.index };
    const listeners = {};
    const model = { get: (name) => values[name], set: (name, value) => (values[name] = value), save_changes() {} };
    model.on = (event, listener) => (listeners[event] = listener);
    holder.values = values;
    holder.go = (index) => listeners["change:index"]((values.index = index));
    render({ model, el: holder });
  }
}
start(document);
document.querySelector(".adv-alone .adv-stepper")?.focus();

const deck = document.querySelector("#deck")?.content.firstChild;
const slides = deck ? all(deck, ".slide") : [];
let at = 0;
let leftAt = null; // how far the page was scrolled on leaving the slides

const spills = (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;

// Sets a variable to the largest value, from `low` to `high`, at which none of the parts spills over.
function largest(slide, name, low, high, parts) {
  for (let value = high; high - low > high / 40; value = (low + high) / 2) {
    slide.style.setProperty(name, value);
    if ([slide, ...all(slide, parts)].some(spills)) high = value;
    else low = value;
  }
  slide.style.setProperty(name, low);
  return low;
}

// Words that introduce a stepper show its picture as it starts.
function lookAhead(slide) {
  const place = slide.querySelector("[data-ahead]");
  if (!place) return;
  const holder = document.createElement("div");
  holder.append(slide.nextSibling.querySelector(".adv-offline").cloneNode(true));
  holder.querySelector(".adv-stepper")?.remove();
  start(holder);
  const picture = holder.querySelector(".adv-canvas > svg");
  picture.style.width = `${picture.viewBox.baseVal.width}px`;
  place.replaceWith(picture);
}

const LEAST_TYPE = 18; // a slide that does not fit even so must scroll
const LAYOUTS = [[0, 27], [0, 23], [40, 27], [29, 23]]; // the words' share of the width, if beside, and their type

// Words go over the figure or beside it, whichever leaves both larger. Folds get their room now.
function fit(slide) {
  lookAhead(slide);
  const closed = all(slide, "details:not([open])");
  closed.forEach((fold) => (fold.open = true));
  const [figure, wide] = [slide.querySelector("figure"), slide.offsetWidth > slide.offsetHeight];
  const stepper = all(slide, ".adv-stepper").find((one) => one.offsetParent); // none is on paper
  const attempt = ([beside, most]) => {
    slide.classList.toggle("beside", beside > 0);
    slide.style.cssText = `--zoom: 0.1; --adv-height: 50vh; --words: ${beside}%`;
    const type = largest(slide, "--type", LEAST_TYPE, most, ":scope > div, .words");
    const zoom = largest(slide, "--zoom", 0.1, stepper ? 1.4 : 2.2, "figure");
    const merit = Math.min(type / 16, zoom) * type * Math.min(1.7, zoom) ** 0.5; // the smaller of the two counts most
    return { beside, style: slide.style.cssText, merit: merit * (type < 21 ? 0.5 : 1) * (beside ? 0.95 : 1) };
  };
  slide.classList.remove("fitted", "overfull");
  const shared = figure?.previousSibling && !stepper;
  const layouts = shared ? LAYOUTS.filter(([beside]) => !beside || wide) : [[0, stepper ? 24 : figure ? 27 : 32]];
  const best = layouts.map(attempt).reduce((one, other) => (other.merit > one.merit ? other : one));
  slide.style.cssText = best.style;
  slide.classList.toggle("beside", best.beside > 0);
  slide.classList.toggle("fitted", !stepper);
  slide.classList.toggle("overfull", all(slide, ":scope > div").some(spills));
  const spare = stepper && figure.getBoundingClientRect().bottom - figure.firstChild.getBoundingClientRect().bottom;
  if (stepper) slide.style.setProperty("--adv-height", `calc(50vh + ${spare / all(slide, ".adv-stepper").length}px)`);
  closed.forEach((fold) => (fold.open = false));
}

// Takes one step within the slide, forward or back, if there is one left.
function step(forward) {
  const parts = all(slides[at], ".fragment, details, .adv-stepper");
  return (forward ? parts : parts.reverse()).some((part) => {
    if (part.matches(".adv-stepper")) return press(part, forward ? "PageDown" : "PageUp");
    return part.hasAttribute("open") !== part.toggleAttribute("open", forward);
  });
}

const press = (stepper, key) => !stepper.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));

// Coming back to a slide finds it as it ends.
function show(to, ended = false) {
  if (!slides[to]) return;
  if (!deck.isConnected) document.body.append(deck);
  const slide = slides[(at = to)];
  slides.forEach((other) => other.classList.toggle("current", other === slide));
  start(slide);
  all(slide, ".fragment, details").forEach((part) => part.toggleAttribute("open", ended));
  all(slide, ".adv-stepper").forEach((one) => press(one, ended ? "End" : "Home"));
  if (!ended) all(slide, ".adv-offline").forEach((holder) => holder.go(+holder.dataset.index));
  deck.querySelector("output").textContent = `${at + 1} / ${slides.length}`;
  history.replaceState(null, "", `#slide-${at + 1}`);
  refit();
  slide.querySelector(".adv-stepper")?.focus({ preventScroll: true });
}

// How far the slide has got: each stepper's step, and whether each fold is open.
const STAGED = ".fragment, details, .adv-offline";
const progress = () => all(slides[at], STAGED).map((part) => part.values?.index ?? part.hasAttribute("open"));

function resume(stages) {
  show(at);
  all(slides[at], STAGED).forEach((part, n) => (part.go ? part.go(+stages[n] || 0) : part.toggleAttribute("open", !!stages[n])));
}

function refit() {
  if (!deck.isConnected || deck.matches(".paper")) return;
  deck.style.setProperty("--screen", Math.sqrt((innerWidth * innerHeight) / (1280 * 720)));
  fit(slides[at]);
}

function toggle() {
  if (deck.isConnected) {
    deck.remove();
    history.replaceState(null, "", "#");
    document.getElementById(slides[at].firstChild.id)?.scrollIntoView();
    return void (leftAt = scrollY);
  }
  if (scrollY === leftAt) return resume(progress());
  const passed = all(document, "main :is(h1, h2, h3)").filter((h) => scrollY && h.getBoundingClientRect().top < innerHeight / 3);
  show(Math.max(0, slides.findIndex((slide) => slide.firstChild.id === passed.at(-1)?.id)));
}

// Moves a screen on within a slide that is too full, if there is more of it.
function scrollOn(by) {
  return all(slides[at], ":scope.overfull > div").some((body) => {
    const before = body.scrollTop;
    body.scrollTop += by * 0.85 * body.clientHeight;
    return body.scrollTop !== before;
  });
}

const turn = (by, skipping) => (!skipping && (step(by > 0) || scrollOn(by))) || show(at + by, by < 0 && !skipping);
const TURNS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

function onKey(event) {
  const { key, target } = event;
  if (!event.bubbles || event.ctrlKey || event.metaKey || event.altKey) return; // `press` makes no bubbles
  if (deck.matches(".blank")) deck.classList.remove("blank");
  else if (key.toLowerCase() === "s" || (key === "Escape" && deck.isConnected)) toggle();
  else if (!deck.isConnected) return;
  else if (TURNS[key]) turn(TURNS[key], event.shiftKey);
  else if (key.toLowerCase() === "b" || key === ".") deck.classList.add("blank"); // a clicker's third button
  else if (key.toLowerCase() === "f") document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  else if ((key === "Home" || key === "End") && !target.closest(".adv-stepper")) show(key === "Home" ? 0 : slides.length - 1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function follow() {
  const number = location.hash.match(/^#slide-(\d+)$/)?.[1];
  if (number) show(Math.max(0, Math.min(number, slides.length) - 1));
  else if (deck.isConnected) show(slides.findIndex((slide) => `#${slide.firstChild.id}` === decodeURI(location.hash)));
}

if (deck) {
  document.querySelector("#slides").addEventListener("click", toggle);
  deck.addEventListener("click", () => deck.classList.remove("blank"));
  deck.lastChild.addEventListener("click", ({ target }) => target.value && (+target.value ? turn(+target.value) : toggle()));
  deck.addEventListener("load", ({ target }) => slides[at].contains(target) && refit(), true); // a picture now has its size
  addEventListener("keydown", onKey, true);
  addEventListener("resize", refit);
  addEventListener("hashchange", follow);
  addEventListener("pagehide", () => deck.isConnected && sessionStorage.setItem(location.href, JSON.stringify(progress())));
  addEventListener("beforeprint", () => {
    if (!deck.isConnected || deck.matches(".paper")) return;
    const stages = progress();
    const back = () => {
      deck.classList.remove("paper");
      resume(stages);
    };
    addEventListener("afterprint", back, { once: true });
    deck.classList.add("paper");
    deck.style.setProperty("--screen", 1);
    all(deck, ".fragment, details").forEach((part) => part.toggleAttribute("open", true));
    slides.forEach(fit);
  });
  follow();
  const reloaded = deck.isConnected && performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (reloaded && sessionStorage.getItem(location.href)) resume(JSON.parse(sessionStorage.getItem(location.href)));
}
