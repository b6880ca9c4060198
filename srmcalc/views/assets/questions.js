// The page's questions, read from its markup and set out for the screen.
/* global element */
/* exported Question, shrinkToFit */

class Question {
  constructor(article) {
    Object.assign(this, article.dataset, { article, level: Number(article.dataset.level) });
  }

  get options() {
    return [...this.article.querySelectorAll(".choices > li")];
  }

  option(letter) {
    return this.options.find((option) => option.dataset.letter === letter);
  }

  get hints() {
    return [...this.article.querySelectorAll(".hints li")].map((hint) => hint.cloneNode(true));
  }

  copyOf(selector, within = this.article) {
    return within.querySelector(selector)?.cloneNode(true);
  }

  /** The question with its options. Without `onChoose` they are shown marked, and are fixed. */
  asked(chosen, onChoose) {
    const hasFigures = Boolean(this.article.querySelector(".choices svg"));
    const options = this.options.map((option) => this.optionAsked(option, chosen, onChoose));
    const legend = element("legend", { class: "unseen" }, "Options");
    return [
      this.copyOf(".stem"),
      element("fieldset", { class: hasFigures && "figures" }, legend, options),
    ];
  }

  optionAsked(option, chosen, onChoose) {
    const { letter, said } = option.dataset;
    const state = { checked: letter === chosen, disabled: !onChoose };
    const radio = element("input", { type: "radio", name: "option", value: letter, ...state });
    if (said) radio.ariaLabel = `${letter} ${said}`;
    radio.onchange = () => onChoose(letter);
    let mark = "";
    if (!onChoose && letter === this.right) mark = "right";
    else if (!onChoose && letter === chosen) mark = "wrong";
    const sign =
      mark && element("span", { class: "sign" }, mark === "right" ? "✓ right" : "✗ yours");
    const text = this.copyOf(".option", option);
    return element("label", { class: mark }, radio, element("b", {}, letter), text, sign);
  }

  /** The verdict, with the mistake that the chosen option stands for. */
  verdict(chosen) {
    const isRight = chosen === this.right;
    const why = chosen && this.copyOf(".why", this.option(chosen));
    if (why) why.hidden = false;
    const title = isRight ? "Right" : chosen ? `Wrong: you chose (${chosen})` : "Not answered";
    const about = {
      class: `verdict ${isRight ? "right" : "wrong"}`,
      tabindex: "-1",
      role: "group",
    };
    const heading = element("h3", {}, title);
    return element("div", { ...about, "aria-label": title }, heading, why, this.copyOf(".key"));
  }

  get working() {
    return [element("h3", {}, "Working"), this.copyOf(".working")];
  }
}

/** Scale down any table or formula that is wider than its place, so nothing scrolls sideways. */
function shrinkToFit(root) {
  const wide = [...root.querySelectorAll("table, pre, math")];
  for (const block of wide) block.style.zoom = "";
  const shares = wide.map((block) => {
    const place = block.parentElement.closest("p, li, div, section, td");
    return place.clientWidth / Math.max(block.scrollWidth, block.getBoundingClientRect().width);
  });
  wide.forEach((block, n) => {
    if (shares[n] > 0 && shares[n] < 0.995) block.style.zoom = 0.98 * shares[n];
  });
}
