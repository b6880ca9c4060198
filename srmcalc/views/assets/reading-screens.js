// The screens that are only read: a lesson, and the formula sheet.
/* global element, topicName, button, link, actions, MAIN, explorerCard */
/* exported lessonScreen, formulasScreen */

function copyOfPlain(app, id) {
  const copy = app.plain.querySelector(`#${id}`).cloneNode(true);
  copy.removeAttribute("id");
  return copy;
}

/** Return to the screen before this one, or go home if the page was opened here. */
function goBack(app) {
  if (app.hasMoved) history.back();
  else app.replace("#");
}

function lessonScreen(app, lesson) {
  const { topic, explorers } = lesson;
  const body = copyOfPlain(app, `lesson-${topic}`);
  const watcher = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) app.progress.finishLesson(topic);
  });
  watcher.observe(body.lastElementChild);
  const following = app.lessons[app.lessons.indexOf(lesson) + 1];
  const onwards = app.questions.some((question) => question.lesson === topic)
    ? link("Practise it", `#practice/${topic}/all`, MAIN)
    : link(following ? "Next lesson" : "Home", following ? `#learn/${following.topic}` : "#", MAIN);
  const cards = explorers.map((name) => explorerCard(app, name, topic));
  return [
    topicName(topic),
    body,
    cards.length > 0 && [
      element("h2", {}, "Play with it"),
      element("ul", { class: "cards" }, cards),
    ],
    actions([button("Back", () => goBack(app))], onwards),
  ];
}

function formulasScreen(app) {
  const close = button("Close", () => goBack(app), MAIN);
  return ["Formula sheet", copyOfPlain(app, "formula-sheet"), actions([], close)];
}
