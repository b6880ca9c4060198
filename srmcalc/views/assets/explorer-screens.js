// The explorers. Every frame is already drawn, so a slider only picks which pieces are shown.
/* global element, button, buttons, link, picker, MAIN */
/* exported explorerList, explorerCard, ExplorerScreen */

/** An element that holds an explorer's markup, in which no user's text ever stands. */
function holding(markup, attributes = {}) {
  return Object.assign(element("div", attributes), { innerHTML: markup });
}

function explorerCard(app, name, topic = "") {
  const { title, introduction } = app.explorers[name];
  const open = link("Open", `#explore/${name}/${topic}`, { "aria-label": `Open: ${title}` });
  const about = holding(introduction, { class: "small" });
  return element("li", { class: "panel" }, element("h3", {}, title), about, buttons(open));
}

function explorerList(app) {
  const cards = Object.keys(app.explorers).map((name) => explorerCard(app, name));
  return ["Explore", element("ul", { class: "cards" }, cards)];
}

/** One figure of a scene. A chart keeps its axes, and only the layer over them changes. */
class Panel {
  constructor({ title, axes, frames, descriptions }, pool) {
    Object.assign(this, { frames, descriptions, pool });
    this.layer = holding(descriptions ? pool[axes] : "");
    this.figure = element("figure", {}, element("figcaption", {}, title), this.layer);
    if (!descriptions) return;
    this.chart = this.layer.firstElementChild;
    this.chart.insertAdjacentHTML("beforeend", '<g fill="none" stroke="currentColor"></g>');
    this.layer = this.chart.lastElementChild;
  }

  show(place) {
    // A tree that shrinks keeps its room, so that nothing moves under the slider.
    if (!this.chart) this.layer.style.minHeight = `${this.layer.offsetHeight}px`;
    this.layer.innerHTML = this.frames[place].map((piece) => this.pool[piece]).join("");
    this.chart?.setAttribute("aria-label", this.pool[this.descriptions[place]]);
  }
}

class ExplorerScreen {
  /** `topic` is that of the lesson that opened it, if one did. */
  constructor(explorer, topic) {
    this.explorer = explorer;
    this.controls = element("fieldset", { class: "controls" });
    this.figures = element("div", { class: "stage" });
    this.words = element("div", { class: "words", "aria-live": "polite" });
    this.stop = element("b");
    this.range = element("input", { type: "range", min: 0, "aria-label": explorer.slider });
    this.range.oninput = () => this.slideTo(Number(this.range.value));
    const step = (sign, name, by) =>
      button(sign, () => this.slideTo(this.place + by), { "aria-label": name });
    const steps = [step("‹", "Step back", -1), this.range, step("›", "Step on", 1)];
    this.slider = element("div", { class: "slider repeats" }, this.stop, steps);
    this.dock = element("div", { class: "dock" }, this.slider);
    this.show(Object.hasOwn(explorer.starts, topic) ? explorer.starts[topic] : explorer.start);
  }

  get parts() {
    const { title, introduction, challenges } = this.explorer;
    const starts = challenges.map((challenge, place) => {
      const start = button(`Challenge ${place + 1}`, () => this.ask(challenge, start));
      return start;
    });
    return [
      title,
      holding(introduction, { class: "small" }),
      element("div", { class: "buttons challenges" }, starts),
      element("div", { class: "explorer" }, this.controls, this.figures, this.dock),
    ];
  }

  /** The choices for one control, which depend on the controls before it. */
  choices(settings, control) {
    const fits = (scene) => scene.settings.slice(0, control).every((x, n) => x === settings[n]);
    return [...new Set(this.explorer.scenes.filter(fits).map((scene) => scene.settings[control]))];
  }

  /** Change one control. Each later one keeps its place in its list, though that list may change. */
  change(control, value) {
    const before = this.scene.settings;
    const settings = [...before.slice(0, control), value];
    for (let later = control + 1; later < before.length; later++) {
      const place = this.choices(before, later).indexOf(before[later]);
      settings.push(this.choices(settings, later)[place]);
    }
    const sameStop = this.sceneAt(settings).stops.indexOf(this.scene.stops[this.place]);
    this.show({ settings, place: sameStop < 0 ? this.place : sameStop });
    this.controls.querySelectorAll("select")[control].focus();
  }

  sceneAt(settings) {
    return this.explorer.scenes.find((one) => one.settings.every((x, n) => x === settings[n]));
  }

  show({ settings, place }) {
    this.scene = this.sceneAt(settings);
    const fields = this.explorer.controls.map((label, control) => {
      const choices = this.choices(settings, control).map((choice) => [choice, choice]);
      const [field, select] = picker(label, choices, settings[control]);
      select.onchange = () => this.change(control, select.value);
      return field;
    });
    this.controls.replaceChildren(...fields);
    this.panels = this.scene.panels.map((panel) => new Panel(panel, this.explorer.pool));
    this.figures.replaceChildren(...this.panels.map((panel) => panel.figure), this.words);
    this.range.max = this.scene.stops.length - 1;
    this.slideTo(place);
  }

  slideTo(wanted) {
    const { stops, words } = this.scene;
    this.place = Math.max(0, Math.min(wanted, stops.length - 1));
    this.range.value = this.place;
    this.range.setAttribute("aria-valuetext", stops[this.place]);
    this.stop.textContent = stops[this.place];
    for (const panel of this.panels) panel.show(this.place);
    this.words.innerHTML = words[this.place].map((piece) => this.explorer.pool[piece]).join("");
  }

  /** Put a challenge in the slider's place, so that its result cannot be seen before a guess. */
  ask(challenge, start) {
    this.show(challenge.before);
    this.controls.disabled = true;
    const guesses = challenge.options.map((option, place) =>
      button(option, () => this.settle(challenge, place, start)),
    );
    this.inTheDock("", holding(challenge.question), buttons(guesses));
    this.figures.scrollIntoView();
  }

  settle({ after, right, options, explanation }, guess, start) {
    this.show(after);
    start.className = guess === right ? "foreseen" : "";
    const done = () => {
      this.controls.disabled = false;
      this.dock.replaceChildren(this.slider);
      this.range.focus();
    };
    const verdict = guess === right ? "Right." : `Not so. The answer is: ${options[right]}.`;
    const parts = [element("b", {}, verdict), holding(explanation)];
    this.inTheDock(guess === right ? "right" : "wrong", parts, buttons(button("Done", done, MAIN)));
  }

  inTheDock(tone, ...children) {
    const about = { class: `challenge ${tone}`, tabindex: "-1", role: "group" };
    const card = element("div", { ...about, "aria-label": "Challenge" }, ...children);
    this.dock.replaceChildren(card);
    card.focus({ preventScroll: true });
  }
}
