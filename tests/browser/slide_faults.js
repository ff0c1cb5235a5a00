// Lists what is wrong with each slide or board of the gallery, judged only by where the browser drew its words.
() => {
  const UNSEEN = ".cm-unseen, .katex-mathml, .cm-marker, [hidden]";
  const SURFACES = ".cm-block, .cm-callout, .cm-node, .cm-points > li, td, th, .cm-table, .cm-plot, .cm-diagram, .cm-figure, .board-cell";

  // The glyphs of a line are shorter than its font's box, which may reach into the next line.
  function inked({ left, right, top, bottom, height }) {
    return { left, right, top: top + height * 0.22, bottom: bottom - height * 0.22 };
  }

  function piecesOf(sheet) {
    const pieces = [];
    const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const element = node.parentElement;
      if (!node.data.trim() || element.closest(`${UNSEEN}, .katex`)) continue;
      // Spaces at the end of a line may hang outside it.
      const runs = element.closest(".cm-code") ? node.data.matchAll(/\S+/g) : node.data.matchAll(/\S(.*\S)?/gs);
      for (const run of runs) {
        range.setStart(node, run.index);
        range.setEnd(node, run.index + run[0].length);
        for (const box of range.getClientRects()) {
          if (box.width) pieces.push({ element, node, name: run[0].slice(0, 20), ...inked(box) });
        }
      }
    }
    for (const element of sheet.querySelectorAll(".katex-base, .cm-art")) {
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      if (width) pieces.push({ element, node: element, name: element.classList[0], left, right, top, bottom });
    }
    return pieces;
  }

  // A board's words must lie on its paper, which pans.
  function faultsOf(slide) {
    const sheet = slide.querySelector(".cm-sheet") ?? slide;
    const view = slide.getBoundingClientRect();
    const tall = slide.dataset.shape === "tall";
    const slack = tall ? 1.5 : (1.5 * view.width) / 1280;
    const page = { left: view.left, right: view.right, top: view.top, bottom: tall ? view.top + sheet.scrollHeight : view.bottom };
    const outside = (a, b) =>
      a.left < b.left - slack || a.right > b.right + slack || a.top < b.top - slack || a.bottom > b.bottom + slack;
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;

    const faults = [];
    const pieces = piecesOf(sheet);
    pieces.forEach((piece, i) => {
      if (outside(piece, page)) faults.push(`clipped: ${piece.name}`);
      for (let box = piece.element.closest(SURFACES); box; box = box.parentElement.closest(SURFACES)) {
        if (outside(piece, box.getBoundingClientRect())) faults.push(`spills from ${box.getAttribute("class") ?? box.tagName}: ${piece.name}`);
      }
      for (const other of pieces.slice(i + 1)) {
        if (other.node !== piece.node && meet(piece, other)) faults.push(`overlap: ${piece.name} / ${other.name}`);
      }
    });
    const boxes = [...sheet.querySelectorAll(".cm-block, .cm-head, .cm-node, .cm-label:not([hidden])")].map((box) => [box, box.getBoundingClientRect()]);
    boxes.forEach(([box, rect], i) => {
      if (outside(rect, page)) faults.push(`clipped: ${box.className}`);
      for (const [other, otherRect] of boxes.slice(i + 1)) {
        if (!box.contains(other) && meet(rect, otherRect)) faults.push(`overlap: ${box.className} / ${other.className}`);
      }
    });
    if (sheet.querySelector(".cm-gap")) faults.push("a block was not drawn");
    return [...new Set(faults)];
  }

  const sizeOf = (box) => Number.parseFloat(getComputedStyle(box).fontSize);
  return [...document.querySelectorAll("[data-index]")].map((cell) => ({
    index: Number(cell.dataset.index),
    size: Math.min(...[...cell.querySelectorAll(".cm-sheet > .cm-frame, .board-cell")].map(sizeOf)),
    faults: faultsOf(cell.querySelector(".cm-slide, .board-paper")),
  }));
}
