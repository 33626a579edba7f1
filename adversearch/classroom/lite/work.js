// The reader's own work: keeping it in the browser, and taking it away.
import { KERNEL } from "./running.js";

// As server.py does: a saved widget would reopen as "Loading widget...", so keep its picture.
function withPictures(notebook) {
  for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if ([data?.["text/html"]].flat().join("").startsWith('<div class="adversearch-still">')) {
      delete data["application/vnd.jupyter.widget-view+json"];
    }
  }
  return notebook;
}

// A chapter that was only run is not saved, so it follows the site's editions by itself.
export function saveEdits(app, panel, wanted, failed) {
  const { contents } = app.serviceManager;
  const save = contents.save.bind(contents);
  contents.save = (path, model) =>
    save(path, model?.content?.cells ? { ...model, content: withPictures(model.content) } : model);

  const text = () => JSON.stringify(panel.model.sharedModel.cells.map((cell) => cell.getSource()));
  const opened = text();
  let edited = false, timer;
  const keep = () => {
    timer = null;
    if ((edited ||= wanted && text() !== opened)) panel.context.save().catch(failed);
    else panel.model.dirty = false; // or leaving the page would ask first
  };
  panel.model.contentChanged.connect(() => (timer ??= setTimeout(keep, 400)));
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
  panel.context.save = async () => {};
  await contents.delete(path);
  panel.model.dirty = false;
  alert(`Your copy is now "${name(number)}", under My work, My files.`);
  location.reload();
}
