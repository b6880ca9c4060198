// A question, read from its markup and set out for the screen.
/* global element */
/* exported Question, isAQuestion */

const TYPES_IN_A_QUESTION = {
  name: "string",
  family: "string",
  topic: "string",
  right: "string",
  markup: "string",
};
const INERT_TAGS = new RegExp(
  "^(div|p|b|span|ol|li|pre|wbr|details|summary|table|tbody|tr|th|td|svg|g|path|text|circle|rect" +
    "|math|m(row|i|n|o|text|space|frac|sqrt|root|su[bp]|subsup|over|under|underover|style|padded" +
    "|table|tr|td))$",
);

function isAQuestion(record) {
  return Object.entries(TYPES_IN_A_QUESTION).every(([key, type]) => typeof record?.[key] === type);
}

/** Markup as elements that can neither run nor fetch anything, since it may come from a file. */
function inert(markup) {
  const template = element("template");
  template.innerHTML = markup;
  for (const one of template.content.querySelectorAll("*")) {
    if (!INERT_TAGS.test(one.localName)) one.remove();
    for (const { name, value } of [...one.attributes]) {
      const isWords = /^(aria-label|data-.*)$/.test(name);
      const isPlain = /^[\w\s.,:;%#+-]*$/.test(value) && !/^on|href|src|^background$/.test(name);
      if (!isWords && !isPlain) one.removeAttribute(name);
    }
  }
  return template.content;
}

class Question {
  constructor(record) {
    const { name, family, hasFreshNumbers, topic, lesson, level, right } = record;
    Object.assign(this, { name, family, hasFreshNumbers, topic, lesson, level, right, record });
  }

  get article() {
    return (this.parsed ??= inert(this.record.markup));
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
      element("fieldset", { class: hasFigures ? "asked figures" : "asked" }, legend, options),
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
  verdict(chosen, ...more) {
    const isRight = chosen === this.right;
    const why = chosen && this.copyOf(".why", this.option(chosen));
    if (why) why.hidden = false;
    const title = isRight ? "Right" : chosen ? `Wrong: you chose (${chosen})` : "Not answered";
    const about = {
      class: `verdict ${isRight ? "right" : chosen ? "wrong" : "blank"}`,
      tabindex: "-1",
      role: "group",
    };
    const heading = element("h3", {}, title);
    const body = [heading, why, this.copyOf(".key"), ...more];
    return element("div", { ...about, "aria-label": title }, body);
  }

  get working() {
    return [element("h3", {}, "Working"), this.copyOf(".working")];
  }
}
