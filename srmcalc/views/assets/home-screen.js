// The home screen: what to do next, and the topics in order with the progress on each.
/* global element, counted, topicName, paragraph, small, button, buttons, link, MAIN, picker */
/* global tally, whatCannotBeRead, missesOnThePage, onAClock */
/* exported homeScreen */

const RIGHT_ANSWERS_TO_FINISH = 5;
const MISSES_WORTH_A_SESSION = 3;
const LEVELS = { 1: "1, easy", 2: "2, medium", 3: "3, hard" };

function homeScreen(app) {
  const topics = new Map(app.lessons.map((lesson) => [lesson, standingIn(app, lesson)]));
  const { fresh, repeatable } = missesOnThePage(app.questions, app.progress);
  const misses = fresh.length + repeatable.length;
  const chapters = app.chapters.map(({ title, isInTheReading, lessons }) => {
    const cards = lessons.map((one) => topicCard(topics.get(one), app.lessons.indexOf(one) + 1));
    const scope = !isInTheReading && element("span", { class: "tag" }, "Beyond the SRM reading");
    return [element("h2", {}, title, " ", scope), element("ol", { class: "cards" }, cards)];
  });
  return [
    [...app.plain.querySelector("h1").cloneNode(true).childNodes],
    whatCannotBeRead(app.progress),
    nextCard(whatNext(app, [...topics.values()], misses)),
    figures(app, [...topics.values()], misses),
    ...chapters,
    element("h2", {}, "Mixed practice"),
    mixedPractice(app, misses),
    small(app.plain.querySelector("#warning").textContent),
  ];
}

/** How far a student has got with one lesson and its questions. */
function standingIn({ questions, progress }, { topic, summary }) {
  const own = questions.filter((question) => question.lesson === topic);
  const topics = new Set([topic, ...own.map((question) => question.topic)]);
  const { right } = tally(progress.answers.filter((answer) => topics.has(answer.topic)));
  const { fresh, repeatable } = missesOnThePage(own, progress);
  const { seen } = progress;
  const goal = Math.min(RIGHT_ANSWERS_TO_FINISH, own.length);
  const isRead = progress.lessonsRead.includes(topic);
  const misses = fresh.length + repeatable.length;
  const needsPractice = right < goal && own.some((question) => !seen.has(question.name));
  const isDone = isRead && right >= goal && !misses;
  return { topic, summary, right, goal, misses, isRead, needsPractice, isDone };
}

/** The one thing to do next: its title, a line about it, and the words and address of its link. */
function whatNext({ questions, progress }, topics, misses) {
  const exam = progress.examUnderWay;
  if (exam) {
    const about = `You have ${onAClock(exam.millisecondsLeft)} left, and the clock is running.`;
    return ["Finish your exam", about, "Go back to it", `#exam/${exam.id}`];
  }
  for (const turn of progress.turns) {
    const question = questions.find(({ name }) => name === turn.question);
    const about = "You have a question in hand.";
    if (question) return [topicName(question.topic), about, "Continue", `#${turn.address}`];
  }
  const next = topics.find(({ isRead, needsPractice }) => !isRead || needsPractice);
  if (misses >= MISSES_WORTH_A_SESSION || (misses && !next)) {
    const about = `You have ${counted(misses, "kind")} of question to get right.`;
    return ["Go over your misses", about, "Try them again", "#practice/all/all/missed"];
  }
  if (!next) return ["Sit an exam", "You have been through every topic.", "Choose one", "#exam"];
  const { topic, summary, isRead, goal, right } = next;
  if (!isRead) return [topicName(topic), summary, "Read the lesson", `#learn/${topic}`];
  const about = `Get ${goal - right} more right to finish this topic.`;
  return [topicName(topic), about, "Practise it", `#practice/${topic}/all`];
}

function nextCard([title, about, action, address]) {
  return element(
    "section",
    { class: "next", "aria-label": "What to do next" },
    element("p", { class: "eyebrow" }, "Next"),
    element("h2", {}, title),
    paragraph(about),
    link(action, address),
  );
}

function figures({ progress }, topics, misses) {
  const { right } = tally(progress.answers);
  const each = [
    [`${topics.filter((topic) => topic.isDone).length} of ${topics.length}`, "topics done"],
    [right, right === 1 ? "answer right" : "answers right"],
    [misses, "to try again"],
  ];
  const items = each.map(([value, words]) =>
    element("li", {}, element("b", {}, value), ` ${words}`),
  );
  return element("ul", { class: "figures-so-far" }, items);
}

function topicCard({ topic, summary, right, goal, misses, isRead, isDone }, number) {
  const name = topicName(topic);
  const pips = Array.from({ length: goal }, (_, n) => element("i", { class: n < right && "won" }));
  const notes = [
    isRead && "Lesson read",
    right && `${right} right`,
    misses && `${misses} to try again`,
  ];
  const status = notes.filter(Boolean).join(" · ") || "Not started";
  return element(
    "li",
    { class: isDone ? "card done" : "card" },
    element(
      "span",
      { class: "badge", role: "img", "aria-label": isDone ? "Done" : number },
      isDone ? "✓" : number,
    ),
    element("h3", {}, name),
    small(summary),
    element(
      "p",
      { class: "small status" },
      goal > 0 && element("span", { class: "pips" }, pips),
      status,
    ),
    buttons(
      link("Lesson", `#learn/${topic}`, { "aria-label": `Lesson: ${name}` }),
      goal > 0 && link("Practise", `#practice/${topic}/all`, { "aria-label": `Practise: ${name}` }),
    ),
  );
}

function mixedPractice(app, misses) {
  const { questions, progress } = app;
  const { seen } = progress;
  const topics = app.lessons.filter(({ topic }) => questions.some((one) => one.lesson === topic));
  const levels = [...new Set(questions.map((one) => one.level))].sort();
  const everyTopic = [
    ["all", "All topics"],
    ...topics.map(({ topic }) => [topic, topicName(topic)]),
  ];
  const everyLevel = [["all", "All levels"], ...levels.map((one) => [one, LEVELS[one]])];
  const [topicField, topic] = picker("Topic", everyTopic);
  const [levelField, level] = picker("Level", everyLevel);
  const start = () => app.go(`#practice/${topic.value}/${level.value}`);
  const met = questions.filter((one) => seen.has(one.name)).length;
  return element(
    "div",
    { class: "panel" },
    paragraph(`This page has ${counted(questions.length, "question")}. You have seen ${met}.`),
    element("div", { class: "controls" }, topicField, levelField),
    buttons(
      misses > 0 && link("Only my misses", "#practice/all/all/missed"),
      button("Start practising", start, MAIN),
    ),
  );
}
