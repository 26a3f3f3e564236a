const chooser = () => document.querySelector("#files input[type=file]");

// Gradio would reuse an iframe, and each report in it would be an entry in the history that Back cannot return to.
customElements.define(
  "report-frame",
  class extends HTMLElement {
    static observedAttributes = ["page"];

    attributeChangedCallback(name, before, page) {
      if (page === before) return;
      // This script stands before the report's policy, which bars any after it.
      const srcdoc = `<!doctype html><script>(${takeDrops})(parent)<\/script>${page}`;
      const made = document.createElement("iframe");
      Object.assign(made, { title: "Report", sandbox: "allow-scripts", srcdoc });
      made.style = "width: 100%; height: 100%; border: 0";
      (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(made);
    }
  },
);

function reveal(element) {
  if (element?.getBoundingClientRect().top > innerHeight - 160) element.scrollIntoView({ behavior: "smooth" });
}

function showResult() {
  setTimeout(() => reveal(document.querySelector("#report p")), 100); // Once Gradio has drawn it.
}

function refuse(message) {
  const refusal = document.getElementById("refusal");
  refusal.textContent = message;
  if (message) reveal(refusal);
}

function readFiles() {
  const files = document.querySelector("#source input[value=files]");
  (files.checked ? document.getElementById("run") : files).click();
}

// Before Gradio sees the files: it would state the limit in other units, in a note that fades.
function checkLimit(event) {
  if (event.target !== chooser()) return;
  const files = [...event.target.files];
  const tooMuch = files.length > LIMIT.files || files.reduce((sum, file) => sum + file.size, 0) > LIMIT.bytes;
  refuse(tooMuch ? LIMIT.message : "");
  if (tooMuch) event.stopImmediatePropagation();
}
addEventListener("change", checkLimit, true);

takeDrops(window);
addEventListener("message", ({ source, data }) => {
  if (source !== window && source !== document.querySelector("report-frame")?.shadowRoot.firstChild.contentWindow) return;
  document.body.classList.toggle("dragging", data?.dragging === true);
  if (!data?.files) return;
  if (!data.files.length) return refuse("No files could be read from that. Try Choose files.");
  const transfer = new DataTransfer();
  for (const file of data.files) transfer.items.add(file);
  chooser().files = transfer.files;
  chooser().dispatchEvent(new Event("change", { bubbles: true }));
});
