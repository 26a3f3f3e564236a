// Sends whatever is dropped on this window to `page`. The browser would otherwise open it in the page's place.
function takeDrops(page) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");

  async function filesIn(entry) {
    if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
    const reader = entry.createReader();
    const found = [];
    for (let some; (some = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
      for (const each of some) if (!each.name.startsWith(".")) found.push(...(await filesIn(each)));
    }
    return found.sort((a, b) => a.name.localeCompare(b.name));
  }

  addEventListener("dragleave", (event) => event.relatedTarget || page.postMessage({ dragging: false }, "*"));
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    page.postMessage({ dragging: true }, "*");
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    page.postMessage({ dragging: false }, "*");
    const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    Promise.all(found).catch(() => []).then((files) => page.postMessage({ files: files.flat() }, "*"));
  });
}
