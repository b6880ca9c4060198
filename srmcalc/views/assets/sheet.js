// A homework sheet: its boxes are kept as they are typed, and handed in as a file or as text.

/* global SheetStore, OptionsToTap, element, download, randomName */

addEventListener("DOMContentLoaded", () => {
  const page = document.querySelector("article");
  const { homework, sheet, title } = page.dataset;
  const sections = [...page.querySelectorAll("section")];
  const boxes = [...page.querySelectorAll("section .box")];
  const nameField = page.querySelector(':scope > .blanks [name=""]');
  const idField = element("input", {
    class: "box",
    name: "id",
    autocomplete: "off",
    style: "--lines: 1",
  });
  const othersWork = element("nav", { "aria-label": "Work that this browser has kept" });
  const notSaving = element("p", { role: "alert", class: "bad" });
  const status = element("p", { role: "status" });
  const copyBox = element("textarea", {
    readonly: true,
    hidden: true,
    "aria-label": "Your answers",
  });
  const filePicker = element("input", { type: "file", hidden: true, onchange: loadChosenFile });
  const store = new SheetStore(homework, sheet, (isSaving) => {
    notSaving.textContent = isSaving
      ? ""
      : "This browser is not keeping what you type. Save your answers before you close the page.";
  });
  const tappable = boxes.filter((box) => box.dataset.letters).map((box) => new OptionsToTap(box));
  let work = store.current();
  let isSigned = false;

  function show() {
    for (const field of page.querySelectorAll(".box")) {
      if (field.value !== work.get(field)) field.value = work.get(field);
      fit(field);
    }
    for (const options of tappable) options.show();
    if (nameField) offerOthersWork();
  }

  /** Make a box large enough for all that it holds, so that a printed copy shows it all. */
  function fit(field) {
    if (field.tagName === "INPUT") field.size = Math.max(field.value.length, 1);
    else if (field.scrollHeight > field.clientHeight)
      field.style.height = `${field.scrollHeight + 2}px`;
  }

  function offerOthersWork() {
    const others = store.all(boxes).filter((other) => other.name !== work.name);
    const buttons = others.map((other) => {
      const name = other.get(nameField).trim();
      const label = name ? `Continue as ${name}` : "Continue the unsigned work";
      return element("button", { onclick: () => switchTo(other.name, "") }, label);
    });
    const offer = element(
      "p",
      {},
      "This browser has kept earlier work on this sheet. Is it yours?",
    );
    othersWork.replaceChildren(...(others.length ? [offer, ...buttons] : []));
  }

  function switchTo(name, news) {
    work = store.open(name);
    show();
    tell(news);
  }

  function startAfresh() {
    switchTo(randomName(), "The sheet is empty. Any earlier work is kept, at the top.");
    nameField.focus();
  }

  /** Go on in a copy of this work, so that typing over its name takes nothing from its owner. */
  function leaveItsOwnerACopy() {
    const earlier = work;
    work = store.open(randomName());
    for (const field of page.querySelectorAll(".box"))
      work.set(field, earlier.get(field), earlier.timeOf(field));
    offerOthersWork();
  }

  function tell(news) {
    status.textContent = news;
    copyBox.hidden = true;
  }

  function labelOf(box) {
    return box.name.slice(box.closest("section").dataset.id.length).trim();
  }

  function answersTo(section) {
    const { id, numbers, question } = section.dataset;
    const own = [...section.querySelectorAll(".box")];
    const filled = own.filter((box) => box.value.trim());
    return {
      id,
      numbers,
      question: JSON.parse(question),
      labels: own.map(labelOf),
      times: Object.fromEntries(filled.map((box) => [labelOf(box), work.timeOf(box)])),
      boxes: Object.fromEntries(filled.map((box) => [labelOf(box), box.value.trim()])),
    };
  }

  function handIn(send) {
    const student = nameField ? nameField.value.trim() : page.dataset.student;
    if (!student) {
      tell("Type your name at the top first.");
      nameField.focus();
      return;
    }
    const answers = {
      format: "srmcalc answers",
      version: 1,
      homework,
      title,
      sheet,
      student,
      student_id: idField.value.trim(),
      saved: new Date().toISOString(),
      browser: work.name,
      problems: sections.map(answersTo),
    };
    const empty = boxes.filter((box) => !box.value.trim()).length;
    const gaps = empty ? ` ${empty} ${empty > 1 ? "boxes are" : "box is"} empty.` : "";
    send(JSON.stringify(answers), gaps, student);
  }

  function save(text, gaps, student) {
    const name = `${sheet || student.replace(/[^\p{L}\p{N}]+/gu, "-")}-answers.json`;
    download(name, text);
    tell(`Hand in ${name}, from your downloads.${gaps}`);
  }

  async function copy(text, gaps) {
    try {
      await navigator.clipboard.writeText(text);
      tell(`Copied. Paste it into your tutor's form.${gaps}`);
    } catch {
      tell(`Copy all of the text below, and paste it into your tutor's form.${gaps}`);
      Object.assign(copyBox, { hidden: false, value: text }).select();
    }
  }

  async function loadChosenFile() {
    const [file] = filePicker.files;
    if (!file) return;
    try {
      load(JSON.parse(await file.text()));
    } catch {
      tell("That file holds no saved answers. Nothing has changed.");
    }
    filePicker.value = "";
  }

  /** Fill in the boxes from a saved file. A box that it leaves empty keeps what it has. */
  function load(saved) {
    const answers = sections.flatMap((section) => answersIn(saved, section));
    if (saved.sheet !== sheet || (saved.homework ?? homework) !== homework)
      return tell("That file is from another sheet. Nothing has changed.");
    if (!answers.length)
      return tell("That file answers none of these questions. Nothing has changed.");
    const name = String(saved.browser).replace(/\W/g, "") || randomName();
    const own = nameField ? store.workOf(name) : work;
    const replaced = answers.filter(({ box, text }) => ![text, ""].includes(own.get(box).trim()));
    const count = replaced.length === 1 ? "1 answer" : `${replaced.length} answers`;
    if (replaced.length && !confirm(`Replace ${count} with the file's?`)) return tell("");
    for (const { box, text, time } of answers) own.set(box, text, time);
    if (nameField) {
      own.set(nameField, String(saved.student));
      own.set(idField, String(saved.student_id ?? ""));
    }
    switchTo(own.name, "Your answers are loaded.");
  }

  /** What a saved file has for each of a question's boxes, if it answers this version of it. */
  function answersIn(saved, section) {
    const { id, numbers } = section.dataset;
    const problem = saved.problems.find((one) => one.id === id && one.numbers === numbers);
    if (!problem) return [];
    return [...section.querySelectorAll(".box")].flatMap((box, place) => {
      const label = problem.labels?.[place] ?? labelOf(box);
      const [text, time] = [problem.boxes[label], problem.times?.[label] || saved.saved];
      return typeof text === "string" ? [{ box, text, time: String(time) }] : [];
    });
  }

  const buttons = [
    element("button", { onclick: () => handIn(save) }, "Save answers"),
    element("button", { onclick: () => handIn(copy) }, "Copy as text"),
  ];
  const tools = [element("button", { onclick: () => filePicker.click() }, "Load saved answers")];
  if (nameField) {
    const idLabel = element("label", {}, element("span", {}, "Email or student ID"), idField);
    nameField.closest("label").after(idLabel);
    tools.push(element("button", { onclick: startAfresh }, "Start afresh"));
  }
  const top = element("header", {}, othersWork, element("div", {}, tools), filePicker);
  document.getElementById("cannot-save").remove();
  page.before(top);
  document.body.append(element("footer", {}, buttons, notSaving, status, copyBox));

  nameField?.addEventListener("focus", () => {
    isSigned = Boolean(nameField.value.trim()) && boxes.some((box) => box.value);
  });
  page.addEventListener("input", ({ target }) => {
    if (!target.matches(".box")) return;
    if (target === nameField && isSigned) leaveItsOwnerACopy();
    isSigned = false;
    work.set(target, target.value);
    fit(target);
    tell("");
  });
  store.shelf.watch(show);
  show();
});
