// Which question comes next in practice, and which make up an exam.
/* exported nextQuestion, nextRepeat, examPaper, missesOnThePage */

const ANSWERS_BEFORE_A_MISS_RETURNS = 2;

function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** The item with the least score, or a random one of several. */
function least(items, score) {
  return shuffled(items).sort((a, b) => score(a) - score(b))[0];
}

/** The misses, by what these questions can do: bring one back afresh, only repeat it, or neither. */
function missesOnThePage(questions, progress) {
  const { seen, misses } = progress;
  const families = new Set(questions.map((one) => one.family));
  const withUnseen = new Set(questions.filter((x) => !seen.has(x.name)).map((one) => one.family));
  return {
    fresh: misses.filter(({ family }) => withUnseen.has(family)),
    repeatable: misses.filter(({ family }) => families.has(family) && !withUnseen.has(family)),
    absent: misses.filter(({ family }) => !families.has(family)),
  };
}

/**
 * An unseen question, or none if all have been seen. A missed family comes back after a short gap,
 * at any level. Otherwise the family that was met longest ago is taken.
 */
function nextQuestion(onTheTopic, atTheLevel, progress) {
  const { seen } = progress;
  const isUnseen = (question) => !seen.has(question.name);
  const unseen = atTheLevel.filter(isUnseen);
  const recent = unseen.length ? progress.answers.slice(-ANSWERS_BEFORE_A_MISS_RETURNS) : [];
  for (const miss of progress.misses.filter((answer) => !recent.includes(answer))) {
    const alike = onTheTopic.filter((one) => one.family === miss.family && isUnseen(one));
    if (alike.length) return least(alike, (one) => (atTheLevel.includes(one) ? 0 : 1));
  }
  const met = new Map(progress.answers.map((answer) => [answer.family, answer.time]));
  return least(unseen, (question) => met.get(question.family) ?? question.level);
}

/** The question that was seen longest ago. */
function nextRepeat(questions, progress) {
  const { seen } = progress;
  return least(questions, (question) => seen.get(question.name) ?? 0);
}

/** An exam's questions: unseen ones first, spread evenly over the topics and families. */
function examPaper(questions, progress, length) {
  const seen = new Map([...progress.seen, ...progress.turns.map((x) => [x.question, x.time])]);
  const unseen = questions.filter((question) => !seen.has(question.name));
  if (unseen.length < length) {
    const byAge = [...questions].sort((a, b) => (seen.get(a.name) ?? 0) - (seen.get(b.name) ?? 0));
    return shuffled(byAge.slice(0, length));
  }
  const placeOf = (question) => `${question.topic} ${question.family}`;
  const inOrder = shuffled(unseen).sort((a, b) => placeOf(a).localeCompare(placeOf(b)));
  const [step, start] = [inOrder.length / length, Math.random()];
  return shuffled(Array.from({ length }, (_, n) => inOrder[Math.floor((n + start) * step)]));
}
