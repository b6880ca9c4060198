// Progress as a file, which carries it to another browser.
/* global PROGRESS_VERSION, isAnAnswer, Exam, isAnExam, isAPaperFor, counted */
/* exported progressAsText, loadProgress */

const PROGRESS_FORMAT = "srmcalc progress";
const LARGEST_PROGRESS_FILE = 20_000_000;

function progressAsText(progress) {
  return JSON.stringify({
    format: PROGRESS_FORMAT,
    version: PROGRESS_VERSION,
    answers: progress.answers,
    exams: progress.exams.map(({ state, paper }) => ({
      ...state,
      paper: paper?.map((question) => question.record) ?? null,
    })),
    lessons: progress.lessonsRead,
  });
}

/** Add what a file holds to the progress here, and say what happened. A damaged file adds nothing. */
async function loadProgress(progress, file) {
  let data = null;
  try {
    data = file.size <= LARGEST_PROGRESS_FILE ? JSON.parse(await file.text()) : null;
  } catch {
    // It is reported below.
  }
  const { format, version, answers, exams = [], lessons = [] } = data ?? {};
  if (format === PROGRESS_FORMAT && version > PROGRESS_VERSION) {
    return `${file.name} is from a newer page, and this one cannot read it. Nothing has changed.`;
  }
  const holds = (list, isSound) => Array.isArray(list) && list.every(isSound);
  const isWhole =
    format === PROGRESS_FORMAT &&
    holds(answers, isAnAnswer) &&
    holds(exams, (exam) => isAnExam(exam) && (!exam.paper || isAPaperFor(exam, exam.paper))) &&
    holds(lessons, (topic) => typeof topic === "string");
  if (!isWhole)
    return `${file.name} is damaged, or is not a file of progress. Nothing has changed.`;
  const added = answers.filter((answer) => progress.add(answer)).length;
  let newExams = 0;
  for (const { paper, ...state } of exams) {
    const before = JSON.stringify(progress.exam(state.id)?.state);
    Exam.keep(progress, state, paper);
    if (JSON.stringify(progress.exam(state.id).state) !== before) newExams++;
  }
  for (const topic of lessons) progress.finishLesson(topic);
  progress.read();
  const ofExams = exams.length
    ? `, and added or updated ${newExams} of its ${counted(exams.length, "exam")}`
    : "";
  return `Added ${added} of the file's ${counted(answers.length, "answer")}${ofExams}. Any others were here already.`;
}
