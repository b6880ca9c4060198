// The screen of progress by topic, from which a file of it is saved or loaded.
/* global element, download, counted, paragraph, button, buttons, link, MAIN, tally, byTopic */
/* global whatCannotBeRead, missesOnThePage, progressAsText, loadProgress */
/* exported progressScreen */

const MISTAKES_LISTED = 5;

function progressScreen(app) {
  const { progress } = app;
  const { right, wrong, blank } = tally(progress.answers);
  const mistakes = progress.mistakes
    .slice(0, MISTAKES_LISTED)
    .map(({ summary, times }) =>
      element("li", {}, `You ${summary} (${times === 1 ? "once" : `${times} times`}).`),
    );
  return [
    "Progress",
    paragraph(`${right} right, ${wrong} wrong, ${blank} blank.`),
    progress.answers.length > 0 && byTopic(progress.answers),
    progress.misses.length > 0 && missesAndTheirFate(app),
    mistakes.length > 0 && [element("h2", {}, "Commonest mistakes"), element("ol", {}, mistakes)],
    keepingACopy(app),
  ];
}

function missesAndTheirFate({ questions, progress }) {
  const { fresh, repeatable, absent } = missesOnThePage(questions, progress);
  const line = (misses, fate) =>
    misses.length > 0 && paragraph(`${counted(misses.length, "kind")} of question ${fate}.`);
  const again = link("Try them again", "#practice/all/all/missed", MAIN);
  return [
    element("h2", {}, "Missed or left blank"),
    line(fresh, "will come back in practice, in a version that you have not seen"),
    line(repeatable, "can only be repeated, as you have seen all that this page has"),
    line(absent, "cannot come back here, as this page has none like it"),
    fresh.length + repeatable.length > 0 && buttons(again),
  ];
}

function keepingACopy(app) {
  const chooser = element("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const news = await loadProgress(app.progress, chooser.files[0]);
    app.show(true);
    Object.assign(app.main.querySelector("#loaded"), { textContent: news }).focus();
  };
  const save = () => download("srmcalc-progress.json", progressAsText(app.progress));
  return [
    element("h2", {}, "Keep a copy"),
    paragraph(
      "Your answers, exams and lessons are kept in this browser. A file carries them to another, and loading one only ever adds to what is here.",
    ),
    ...whatCannotBeRead(app.progress),
    buttons(
      button("Save to a file", save),
      button("Load a file", () => chooser.click()),
      chooser,
    ),
    element("p", { role: "status", tabindex: "-1", id: "loaded" }),
  ];
}
