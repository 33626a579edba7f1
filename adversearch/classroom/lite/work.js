// The reader's own work: keeping it in the browser, and taking it away.
import { KERNEL } from "./running.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";

// As server.py does: a saved widget would reopen as "Loading widget...", so keep its picture.
function withPictures(notebook) {
  for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if ([data?.["text/html"]].flat().join("").startsWith('<div class="adversearch-still">')) {
      delete data[WIDGET];
    }
  }
  return notebook;
}

// A restart leaves widgets that look live and answer nothing.
export function backToPictures({ model }) {
  for (const cell of model.cells) {
    if (!cell.outputs?.toJSON().some(({ data }) => data?.[WIDGET])) continue;
    cell.outputs.fromJSON(withPictures({ cells: [cell.toJSON()] }).cells[0].outputs);
  }
}

// A save takes a moment, which a closing tab may not have, so the cells' text is noted at once.
// The note, [edition, ...sources], also tells any other tab on this chapter that it has fallen behind.
const DRAFT = `adversearch draft v1 ${location.pathname} ${new URLSearchParams(location.search).get("path")}`;
let saving = false;
function draft(method, text) {
  try {
    return localStorage[method](DRAFT, text);
  } catch {} // storage is blocked or full
}

// A chapter that was only run is not saved, so it follows the site's editions by itself.
export function saveEdits(app, panel, wanted, { failed, overtaken }) {
  const { contents } = app.serviceManager;
  const save = contents.save.bind(contents);
  contents.save = async (path, model) => {
    if (!saving && path === panel.context.path) throw new Error("This tab is paused. Reload it.");
    return save(path, model?.content?.cells ? { ...model, content: withPictures(model.content) } : model);
  };

  const { model } = panel, cells = () => model.sharedModel.cells;
  const text = () => JSON.stringify([model.getMetadata("adversearch")?.edition, ...cells().map((cell) => cell.getSource())]);
  const opened = text();
  let edited = false, timer;
  const keep = () => {
    timer = null;
    if (saving && edited) panel.context.save().then(() => timer || !saving || draft("removeItem"), failed);
    else model.dirty = false; // or leaving the page would ask first
  };
  const changed = () => {
    if (saving && (edited ||= text() !== opened)) draft("setItem", text());
    timer ??= setTimeout(keep, 400);
  };
  saving = wanted;
  model.contentChanged.connect(changed);
  const [edition, ...sources] = JSON.parse(draft("getItem") ?? "[]");
  if (edition === JSON.parse(opened)[0] && sources.length === cells().length) {
    cells().forEach((cell, i) => cell.getSource() === sources[i] || cell.setSource(sources[i]));
  }
  addEventListener("storage", ({ key }) => {
    if (key !== DRAFT || !saving) return;
    saving = model.dirty = false;
    overtaken();
  });
  keep();
}

// Python's files reach the browser's database through a service worker.
export async function keeps() {
  try {
    await new Promise((onsuccess, onerror) => Object.assign(indexedDB.open("adversearch"), { onsuccess, onerror }));
    return Boolean(await navigator.serviceWorker.getRegistration());
  } catch {
    return false;
  }
}

function offer(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

export function download(panel) {
  offer(panel.title.label, JSON.stringify(withPictures(panel.model.toJSON()), null, 1));
}

export async function downloadAll(panel) {
  const future = panel.sessionContext.session.kernel.requestExecute({ code: `${KERNEL}.print_zipped()` });
  let coded = "";
  future.onIOPub = ({ content }) => void (coded += content.name === "stdout" ? content.text : "");
  if ((await future.done).content.status !== "ok") throw new Error("no archive");
  offer("my-work.zip", Uint8Array.from(atob(coded), (letter) => letter.charCodeAt(0)));
}

// The browser's copy hides the site's, so giving it another name brings the site's back.
export async function freshCopy(app, panel) {
  const { contents } = app.serviceManager, { path } = panel.context;
  const taken = (await contents.get("")).content.map((file) => file.path);
  const name = (number) => path.replace(/\.ipynb$/, ` (mine ${number}).ipynb`);
  let number = 1;
  while (taken.includes(name(number))) number += 1;
  await contents.save(name(number), { type: "notebook", format: "json", content: panel.model.toJSON() });
  saving = false;
  draft("removeItem");
  await contents.delete(path);
  panel.model.dirty = false;
  alert(`Your copy is now "${name(number)}", under My work, My files.`);
  location.reload();
}
