"use strict";
document.documentElement.className = "scripted";
const isWide = () => matchMedia("(min-width: 56rem)").matches;

// The clipboard API is closed to a sandboxed frame, and this is not.
function copy(button) {
  const citation = button.closest(".pick").querySelector(".citation");
  const whole = citation.cloneNode(true);
  whole.prepend(citation.dataset.quotation + " ");
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", whole.textContent);
    event.clipboardData.setData("text/html", whole.innerHTML);
  };
  addEventListener("copy", fill);
  button.textContent = document.execCommand("copy") ? "Copied" : "Select it to copy";
  removeEventListener("copy", fill);
  citation.classList.add("shown");
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// An opinion is "-s" in the summary and "-t" in the text, and a link to either moves both.
function follow(link, event) {
  const opinion = isWide() && link.getAttribute("href").match(/^#(.*)-[st]$/)?.[1];
  const address = opinion ? link.href.slice(0, -1) + "t" : link.href;
  if (!opinion && window === top) return;
  event.preventDefault();
  if (window === top) location.assign(address);
  else location.replace(address); // A frame's own history would outlive the report.
  const summary = opinion && document.getElementById(`${opinion}-s`);
  if (summary) summary.parentElement.scrollTo(0, summary.offsetTop - 16);
}

addEventListener("click", (event) => {
  const target = event.target.closest("button, a[href], .words, mark[id]");
  if (target?.matches("button")) copy(target);
  else if (target?.matches("a")) follow(target, event);
  else if (target && isWide() && getSelection().isCollapsed) {
    (target.matches("mark") ? target.previousElementSibling : target.parentElement.querySelector("a")).click();
  }
});

addEventListener("DOMContentLoaded", () => {
  const list = document.getElementById("cases");
  const rows = [...document.querySelectorAll(".row.failed"), ...document.querySelectorAll(".row:not(.failed)")];
  const cases = rows.map((row) => document.getElementById(row.querySelector("a")?.getAttribute("href").slice(1)));
  const failed = cases.filter((article) => !article).length;
  const count = list.querySelector("output");
  const total = `${rows.length - failed} read` + (failed ? `, ${failed} not read` : "");
  list.after(...rows); // The style sheet shows them here; a keyboard and a screen reader need them to be here.
  count.value = total;
  if (rows.length > 1) document.title = `Cases: ${total}`;

  let texts;
  list.querySelector("input").addEventListener("input", (event) => {
    const plain = (text) => text.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");
    texts ??= rows.map((row, index) => plain(row.textContent + (cases[index]?.textContent ?? "")));
    const words = plain(event.target.value).trim();
    rows.forEach((row, index) => (row.hidden = !texts[index].includes(words)));
    count.value = words ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : total;
  });
});
