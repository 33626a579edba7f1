// Runs a chapter's cells in order, as the reader reaches them. Until then each keeps its picture.

export const KERNEL = "__import__('sys').modules['adversearch.classroom.lite.kernel']";
const PATIENCE = 180_000; // milliseconds that Python may take to load before we say more
const source = (cell) => cell.model.sharedModel.getSource();

export class Runner {
  constructor(panel, automatic, say) {
    Object.assign(this, { panel, automatic, say, session: panel.sessionContext });
    this.session.statusChanged.connect((_, status) => status === "restarting" && this.begin());
    this.begin();
    setInterval(() => this.tick(), 200);
  }

  begin() {
    const cells = this.panel.content.widgets.filter((cell) => cell.model.type === "code");
    this.waiting = new Map(this.automatic ? cells.map((cell) => [cell, source(cell)]) : []);
    Object.assign(this, { began: Date.now(), loaded: false, asked: null, current: null });
  }

  // Python in a browser cannot be interrupted, so it starts again, and halts at the running cell.
  restart() {
    const { content } = this.panel;
    this.halt = content.widgets.find((cell) => cell.model.executionState === "running");
    if (this.halt) content.activeCellIndex = content.widgets.indexOf(this.halt);
    this.halt?.node.scrollIntoView();
    return this.session.restartKernel();
  }

  // Whether Python has loaded: it answers no request before then.
  greet(kernel) {
    const asked = (this.asked = kernel.requestIsComplete({ code: "" }));
    asked.then(() => (this.loaded ||= this.asked === asked), () => (this.asked = null));
    kernel.anyMessage.connect(this.overhear, this);
  }

  // A cell that the reader runs in its turn need not run again.
  overhear(_, { msg }) {
    if (msg.header.msg_type !== "execute_request") return;
    msg.metadata.notebook = this.panel.context.path;
    const [next] = this.waiting.keys();
    const cell = [...this.waiting.keys()].find((cell) => cell.model?.id === msg.metadata.cellId);
    if (cell && cell !== next) this.waiting.set(cell, source(cell));
    if (cell === next || (cell && next === this.halt)) this.waiting.delete(next);
  }

  tick() {
    const kernel = this.session.session?.kernel;
    if (!this.asked && kernel?.connectionStatus === "connected") this.greet(kernel);
    if (!this.loaded) {
      const late = Date.now() - this.began > PATIENCE;
      return this.say(late ? "Still loading. Try a reload." : "Loading Python…", false);
    }
    const [next] = this.waiting.keys();
    const halted = next && next === this.halt && !next.isDisposed;
    const working = () => Boolean(this.current) || kernel?.status === "busy"; // for a button, maybe
    if (next && !halted && !working() && next.node.getBoundingClientRect().top < 1.3 * innerHeight) {
      const text = this.waiting.get(next);
      this.waiting.delete(next);
      if (!next.isDisposed && source(next) === text) this.run(next).then(() => this.tick()); // not half typed
    }
    for (const cell of this.panel.content.widgets) cell.toggleClass("site-halted", Boolean(halted) && cell === next);
    const busy = working();
    this.say(busy ? "Running…" : halted ? "Stopped. Run the red cell." : "Ready", busy);
  }

  async run(cell, metadata = {}) {
    this.current = cell;
    cell.node.style.minHeight = `${cell.node.offsetHeight}px`; // so that the page does not jump
    await this.session.ready;
    await cell.constructor.execute(cell, this.session, metadata).catch(() => {}); // it was stopped
    setTimeout(() => (cell.node.style.minHeight = ""), 1000);
    if (this.current === cell) this.current = null;
  }
}
