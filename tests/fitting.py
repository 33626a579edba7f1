"""Steps through every stepper on a page, and lists what does not fit its screen."""

from contextlib import contextmanager

LAPTOP = {"width": 1280, "height": 720, "tallest": 560, "hit": 28}
PHONE = {"width": 390, "height": 844, "tallest": 680, "hit": 44}

_FAULTS = """({ width, tallest, hit, steps }) => [...document.querySelectorAll(".adv-stepper")]
  .flatMap((root, number) => {
    const part = (name) => root.querySelector(`.adv-${name}`);
    const press = (act) => root.querySelector(`[data-act="${act}"]`).click();
    const box = (element) => element.getBoundingClientRect();
    const within = (element, frame) => {
      const [a, b] = [box(element), box(frame)];
      const along = (start, end, size) =>
        a[size] > b[size] || (a[start] > b[start] - 2 && a[end] < b[end] + 2);
      return along("left", "right", "width") && along("top", "bottom", "height");
    };
    const found = new Map();
    const place = () => `${width} px, stepper ${number + 1}, step ${part("count").textContent}`;
    const need = (holds, what) => holds || found.has(what) ||
      found.set(what, `${place()}: ${what}`);
    const look = (height) => {
      const [say, lit, code, view] = ["say", "lit", "code", "view"].map(part);
      const glows = [...view.querySelectorAll(".s-here, .s-reason[data-id^=lit]")];
      need(root.offsetHeight <= tallest && box(root).right <= width, "too large");
      need(root.offsetHeight > 0, "it is not shown");
      need(root.offsetHeight === height, "its height changed");
      need([say, code, view].every((e) => e.hidden || within(e, root)), "a part sticks out");
      need(say.scrollHeight <= say.clientHeight + 1, "the sentence is cut off");
      need(!lit || (within(lit, code) && lit.offsetHeight <= code.offsetHeight), "no lit line");
      need(view.clientHeight >= Math.min(120, part("canvas").offsetHeight), "no room to draw");
      need(!glows.length || glows.some((e) => within(e, view)), "what glows is out of view");
    };
    const walk = () => {
      const [slider, height] = [part("slider"), root.offsetHeight];
      const count = Math.min(steps, +slider.max) || 1;
      for (let step = 0; step <= count; step++) {
        slider.value = Math.round((step * slider.max) / count);
        slider.dispatchEvent(new Event("input"));
        look(height);
      }
      ["first", "predict", "forward"].forEach(press);
      look(height);
      press("predict");
    };
    walk();
    if (!root.querySelector('[data-act="lines"]').hidden) {
      press("lines");
      walk();
      press("lines");
    }
    need(part("bar").offsetHeight < 2 * hit, "the buttons take two rows");
    press("more");
    look(root.offsetHeight);
    for (const control of root.querySelectorAll(".adv-bar > :is(button, select, input)")) {
      const least = Math.min(control.offsetWidth, control.offsetHeight);
      const name = control.getAttribute("aria-label");
      need(!least || (least >= hit && within(control, root)), `${name} is hard to hit`);
    }
    press("more");
    return [...found.values()];
  })"""


def faults(page, size, steps=20):
    """In each mode it looks at so many steps, spread evenly from the first to the last."""
    return page.evaluate(_FAULTS, size | {"steps": steps})


@contextmanager
def screen(page, size):
    """A phone is touched, and has JupyterLab's file browser closed."""
    before, phone = page.viewport_size, size is PHONE
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": phone})
    page.evaluate(f"window.jupyterapp?.shell.{'collapseLeft' if phone else 'expandLeft'}()")
    page.set_viewport_size({"width": size["width"], "height": size["height"]})
    page.evaluate(
        "async () => { for (const _ of 'four') await new Promise(requestAnimationFrame); }"
    )
    yield devtools
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    devtools.detach()
    page.set_viewport_size(before)
    page.evaluate("window.jupyterapp?.shell.expandLeft()")
