function deck(): HTMLAudioElement {
  const audio = new Audio();
  audio.addEventListener("playing", () => audio.setAttribute("data-allowed", "yes"));
  return audio;
}

function load(audio: HTMLAudioElement, clip: Blob): void {
  audio.onplaying = audio.onended = audio.onerror = null;
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(clip);
}

/** Two audio elements, so that the next clip is decoded while this one plays. */
export class Decks {
  playing = deck();
  private spare?: HTMLAudioElement = deck();
  private cued?: Blob;

  cue(clip: Blob): void {
    if (!this.spare || clip === this.cued) return;
    this.cued = clip;
    load(this.spare, clip);
  }

  /** An element that holds the clip. */
  take(clip: Blob): HTMLAudioElement {
    if (this.spare && clip === this.cued && !this.spare.error) {
      [this.playing, this.spare, this.cued] = [this.spare, this.playing, undefined];
    } else load(this.playing, clip);
    return this.playing;
  }

  /**
   * Safari grants the right to play to each element separately. After a refusal, this goes on with only the
   * other one, if that has played.
   */
  fallBack(): boolean {
    if (!this.spare?.dataset.allowed) return false;
    [this.playing, this.spare] = [this.spare, undefined];
    return true;
  }

  setMuted(muted: boolean): void {
    for (const audio of [this.playing, this.spare]) if (audio) audio.muted = muted;
  }
}
