// The small pieces that the practice page's screens are made of.
/* global element */
/* exported counted, nameTopics, topicName, paragraph, button, link, actions, MAIN, onAClock */
/* exported picker, tally, byTopic, whatCannotBeRead, lessonOffer, small, buttons */

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const paragraph = (...children) => element("p", {}, ...children);
const small = (...children) => element("p", { class: "small" }, ...children);
const button = (text, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, text);
const link = (text, href, more = {}) => element("a", { href, class: "button", ...more }, text);
const buttons = (...children) => element("div", { class: "buttons" }, ...children);
const MAIN = { class: "button main" };

/** The bar at the foot of a screen. Its main action is always in the same place, on the right. */
function actions(others, main) {
  return element("div", { class: "actions" }, element("div", {}, others), main);
}

function onAClock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A labelled list to pick from. `choices` holds each value with its text. */
function picker(label, choices, chosen) {
  const options = choices.map(([value, text]) =>
    element("option", { value, selected: String(value) === String(chosen) }, text),
  );
  const select = element("select", {}, options);
  return [element("label", { class: "picker" }, element("span", {}, label), select), select];
}

const TOPIC_NAMES = new Map();

function nameTopics(names) {
  for (const [topic, name] of Object.entries(names)) TOPIC_NAMES.set(topic, name);
}

/** What a student sees a topic called. Saved progress and addresses hold its id. */
function topicName(topic) {
  return TOPIC_NAMES.get(topic) ?? topic.charAt(0).toUpperCase() + topic.slice(1);
}

/** A link to the lesson behind a question, if this page has it. */
function lessonOffer(app, { lesson }) {
  const offer = () => element("a", { href: `#learn/${lesson}` }, `Lesson: ${topicName(lesson)}`);
  return app.lessonOn(lesson) && element("p", { class: "offer" }, offer());
}

/** How many answers were right, wrong and blank. Every screen counts them this way. */
function tally(answers) {
  const right = answers.filter((answer) => answer.isRight).length;
  const blank = answers.filter((answer) => !answer.chosen).length;
  return { right, wrong: answers.length - right - blank, blank };
}

/** A table of each topic's answers. */
function byTopic(answers) {
  const topics = [...new Set(answers.map((answer) => answer.topic))].sort();
  const rows = topics.map((topic) => {
    const counts = Object.entries(tally(answers.filter((answer) => answer.topic === topic)));
    const parts = counts.map(([kind, n]) => element("span", { class: kind, style: `flex: ${n}` }));
    const name = [topicName(topic), element("span", { class: "bar" }, parts)];
    const cells = counts.map(([, count]) => element("td", {}, count));
    return element("tr", {}, element("th", { scope: "row" }, name), cells);
  });
  const headings = ["Topic", "Right", "Wrong", "Blank"].map((text) => element("th", {}, text));
  return element("table", { class: "topics" }, element("tr", {}, headings), rows);
}

function whatCannotBeRead({ damaged, hasAnotherVersion }) {
  const notes = Object.entries(damaged).map(
    ([kind, count]) =>
      count && `${counted(count, `saved ${kind}`)} cannot be read. Nothing has been removed.`,
  );
  if (hasAnotherVersion)
    notes.push("This browser also holds progress from a newer page, which is left as it is.");
  return notes.filter(Boolean).map((note) => element("p", { class: "notice" }, note));
}
