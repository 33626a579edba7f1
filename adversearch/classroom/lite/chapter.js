// Makes JupyterLite's notebook page into a chapter, with one bar in place of Jupyter's menus.
import { KERNEL, Runner } from "./running.js";
import { backToPictures, download, downloadAll, freshCopy, keeps, saveEdits } from "./work.js";

const path = new URLSearchParams(location.search).get("path") ?? "";
const alone = path === "adversearch-link.ipynb" && parent !== window;
if (!path || /[%\\\t\r\n]|\.\.\//.test(path)) location.replace("../index.html"); // not our file

// After a forced reload the service worker, which carries Python's files, ignores this page.
(async () => {
  const worker = navigator.serviceWorker;
  if (worker.controller) delete sessionStorage.reloaded;
  else if (!sessionStorage.reloaded && (await worker.getRegistration())?.active) {
    sessionStorage.reloaded = true;
    location.reload();
  }
})().catch(() => {}); // this browser keeps nothing, as the notice below will say

// These change with each edition, and must fit each other, so no cached copy will do.
const fresh = (name) => fetch(new URL(name, import.meta.url), { cache: "no-cache" });
const published = fresh(`files/${path}`).then((reply) => reply.json()).catch(() => null);
fresh("api/contents/all.json");
fresh("static/pyodide/pyodide-lock.json").then(async (reply) =>
  fresh(`static/pyodide/${(await reply.json()).packages.adversearch.file_name}`));

document.body.classList.toggle("site-alone", alone);
document.body.insertAdjacentHTML("afterbegin", `<header id="site"><nav>
  <a href="../index.html">Contents</a><span role="status">Loading…</span>
  <button name="stop" hidden>Stop</button><button name="run">Run cell</button>
  <details><summary>My work</summary><div>
    <button name="download">Download this notebook</button>
    <button name="all">Download all my work</button>
    <button name="fresh">Take a fresh copy, and keep mine</button>
    <button name="restart">Restart Python</button>
    <a href="../tree/index.html" target="_blank">My files</a>
  </div></details></nav></header>`);
const bar = document.getElementById("site");
const part = (selector) => bar.querySelector(selector);
new ResizeObserver(() => {
  document.body.style.setProperty("--site-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);

function notice(text, action = "", close = '<button name="close">OK</button>') {
  if (alone || bar.textContent.includes(text)) return;
  bar.insertAdjacentHTML("beforeend", `<p role="alert">${text} ${action}${close}</p>`);
}

let panel;
while (!(panel = window.jupyterapp?.shell.currentWidget)?.sessionContext) {
  await new Promise((resolve) => setTimeout(resolve, 100));
}
await panel.context.ready;
const app = window.jupyterapp;
Object.defineProperty(document, "title", { value: (document.title = path.replace(/\.ipynb$/, "")), writable: true }); // or Jupyter resets it
saveEdits(app, panel, !alone, {
  failed: () => notice("Your last change could not be saved. Download it, under My work."),
  overtaken() {
    panel.node.inert = part("nav").inert = true;
    notice("You have changed this chapter in another tab.", '<button name="reload">Go on here</button>', "");
  },
});
const original = await published;
const runner = new Runner(panel, Boolean(original) && !alone, (text, busy) => {
  part("[role=status]").textContent = text;
  part("[name=stop]").hidden = !busy;
  bar.dataset.ready = text === "Ready";
});

panel.sessionContext.statusChanged.connect((_, status) => status === "restarting" && backToPictures(panel));
document.body.classList.toggle("site-automatic", runner.automatic);
// A link to a chapter stays in this tab, or each would hold a Python. One to any other file of the
// site leads to the file itself, where Jupyter would open even a PDF in its text editor.
const newTab = window.open;
window.open = (url, ...rest) => {
  const { origin, searchParams } = new URL(url, location);
  const file = origin === location.origin && searchParams.get("path");
  if (file && file.endsWith(".ipynb")) return location.assign(`?path=${encodeURIComponent(file)}`);
  return newTab(file ? `../files/${file}` : url, ...rest);
};

const actions = {
  run: () => app.commands.execute("notebook:run-cell"),
  stop: () => runner.restart(),
  restart: () => runner.restart(),
  download: () => download(panel),
  async all() {
    if (!(await keeps())) download(panel);
    if (!runner.loaded || !part("[name=stop]").hidden) notice("The download will start when Python is ready.");
    await downloadAll(panel);
  },
  fresh: async () => ((await keeps()) || download(panel), freshCopy(app, panel)),
  reload: () => location.reload(),
  close: (button) => button.parentNode.remove(),
};
bar.addEventListener("click", async ({ target }) => {
  if (!actions[target.name]) return;
  part("details").open = false;
  await actions[target.name](target)?.catch(() => notice("That did not work. Nothing was lost."));
});

if (alone) {
  const show = () => {
    const cell = panel.content.widgets[0];
    cell.model.sharedModel.setSource(`${KERNEL}.linked()`);
    runner.run(cell, { link: parent.link });
  };
  parent.addEventListener("link", show);
  show();
}
part("[name=fresh]").hidden = !original;
if (original && original.metadata.adversearch?.edition !== panel.model.getMetadata("adversearch")?.edition) {
  notice("This chapter has a newer edition.", '<button name="fresh">Take it, and keep mine</button>');
}
await panel.sessionContext.ready;
if (!(await keeps())) {
  notice("This browser cannot keep all your work: a private window, or a site without HTTPS? Before you leave, download it, under My work.");
}
