// The small pieces that the practice page's screens are made of.
/* global element */
/* exported counted, topicName, paragraph, button, link, actions, MAIN, onAClock, picker */
/* exported byTopic, whatCannotBeRead */

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const paragraph = (...children) => element("p", {}, ...children);
const button = (text, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, text);
const link = (text, href, more = {}) => element("a", { href, class: "button", ...more }, text);
const actions = (...children) => element("div", { class: "actions" }, ...children);
const MAIN = { class: "button main" };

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

/** What a student sees a topic called. Saved progress and addresses hold its id. */
function topicName(topic) {
  const names = JSON.parse(document.getElementById("bank").dataset.topics);
  return Object.hasOwn(names, topic)
    ? names[topic]
    : topic.charAt(0).toUpperCase() + topic.slice(1);
}

/** A table of each topic's share of right answers. */
function byTopic(answers) {
  const topics = [...new Set(answers.map((answer) => answer.topic))].sort();
  const rows = topics.map((topic) => {
    const own = answers.filter((answer) => answer.topic === topic);
    const right = own.filter((answer) => answer.isRight).length;
    const share = `${Math.round((100 * right) / own.length)}%`;
    const bar = element("span", { class: "bar" }, element("span", { style: `width: ${share}` }));
    const cells = [`${right} of ${own.length}`, bar, share].map((cell) => element("td", {}, cell));
    return element("tr", {}, element("th", { scope: "row" }, topicName(topic)), cells);
  });
  const headings = [element("th", {}, "Topic"), element("th", { colspan: 3 }, "Right")];
  return element("table", { class: "topics" }, element("tr", {}, headings), rows);
}

function whatCannotBeRead(progress) {
  const { damaged, hasAnotherVersion } = progress;
  const notes = [
    damaged && `${counted(damaged, "saved answer")} cannot be read. Nothing has been removed.`,
    hasAnotherVersion &&
      "This browser also holds progress from a newer page, which is left as it is.",
  ];
  return notes.filter(Boolean).map((note) => element("p", { class: "notice" }, note));
}
