// Notes the caption that is on show whenever a clip's own clock moves, so tests know what was really played.
window.heard = [];
const watched = new WeakSet();
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  window.audio = this;
  if (!watched.has(this)) {
    watched.add(this);
    this.addEventListener("timeupdate", () => {
      if (this.paused || this.ended || this.currentTime === 0) return;
      const caption = document.querySelector(".caption-text")?.textContent ?? "";
      if (window.heard.at(-1) !== caption) window.heard.push(caption);
    });
  }
  return play.call(this);
};
