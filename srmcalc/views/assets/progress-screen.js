// The screen of progress by topic, from which a file of it is saved or loaded.
/* global element, download, counted, paragraph, button, byTopic, whatCannotBeRead */
/* exported progressScreen */

const MISTAKES_LISTED = 5;

function progressScreen(app) {
  const answered = app.progress.answers.filter((answer) => answer.chosen);
  const families = new Set(app.questions.map((question) => question.family));
  const waiting = app.progress.misses.filter((miss) => families.has(miss.family)).length;
  const mistakes = app.progress.mistakes
    .slice(0, MISTAKES_LISTED)
    .map(({ summary, times }) =>
      element("li", {}, `You ${summary} (${times === 1 ? "once" : `${times} times`}).`),
    );
  const status = element("p", { role: "status", tabindex: "-1", id: "loaded" });
  const chooser = element("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const news = await app.progress.load(chooser.files[0]);
    app.show(true);
    Object.assign(app.main.querySelector("#loaded"), { textContent: news }).focus();
  };
  const save = () => download("srmcalc-progress.json", app.progress.asText());
  return [
    "Progress",
    paragraph(
      `${counted(answered.length, "question")} answered.`,
      waiting > 0 && ` Practice will bring back ${waiting} that you missed or skipped.`,
    ),
    answered.length > 0 && byTopic(answered),
    mistakes.length > 0 && [element("h2", {}, "Commonest mistakes"), element("ol", {}, mistakes)],
    element("h2", {}, "Keep a copy"),
    paragraph(
      "Progress is kept in this browser. A file carries it to another, and loading one only ever adds to what is here.",
    ),
    whatCannotBeRead(app.progress),
    element(
      "div",
      { class: "buttons" },
      button("Save to a file", save),
      button("Load a file", () => chooser.click()),
      chooser,
    ),
    status,
  ];
}
