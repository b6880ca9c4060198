// The clock of an exam under way, which warns of the end and announces it, on every screen.
/* global element, counted, onAClock */
/* exported ExamClock */

const MINUTES_OF_WARNING = [1, 5];

class ExamClock {
  constructor(app) {
    this.app = app;
    this.time = element("a", { class: "clock" });
    this.news = element("p", { role: "alert", class: "notice" });
    this.parts = [element("div", { role: "timer" }, this.time), this.news];
    setInterval(() => this.tick() && this.leaveThePaper(), 500);
  }

  /** Show the time that is left, and say whether an exam has just ended for lack of it. */
  tick() {
    const { exams } = this.app.progress;
    this.ended = exams.filter((exam) => exam.isUnderWay && !exam.millisecondsLeft);
    for (const exam of this.ended) exam.finish();
    const exam = this.app.progress.examUnderWay;
    this.time.textContent = exam ? `${onAClock(exam.millisecondsLeft)} left in the exam` : "";
    this.time.href = `#exam/${exam?.id}`;
    const minutes = MINUTES_OF_WARNING.find((one) => exam?.millisecondsLeft <= one * 60_000);
    const unannounced = exams.find(({ state }) => state.isNews);
    if (minutes) this.announce(`Less than ${counted(minutes, "minute")} of the exam to go.`);
    else if (unannounced) this.announce("Time is up, and your exam is marked. ", unannounced);
    else this.announce("");
    return this.ended.length > 0;
  }

  /** Only a change is announced, or a screen reader would repeat it at every tick. */
  announce(words, exam) {
    if (words === this.announced) return;
    this.announced = words;
    const marks = exam ? [element("a", { href: `#exam/${exam.id}` }, "See your marks")] : [];
    this.news.replaceChildren(...(words ? [words, ...marks] : []));
  }

  leaveThePaper() {
    const [name, id] = this.app.address;
    if (name === "exam" && this.ended.some((exam) => exam.id === id))
      this.app.replace(`#exam/${id}`);
    else this.app.catchUp();
  }
}
