/** Finds utterances in a microphone's signal. Pure, and light enough for the audio thread. */

export const FRAME_S = 0.02;
const frames = (seconds: number) => Math.round(seconds / FRAME_S);

// Detection takes 0.1 s, and a word's first consonant is quieter than the rest.
const PRE_ROLL = frames(0.5);
const ONSET = frames(0.1);
const PAUSE = frames(0.8);
const SHORTEST = frames(0.18);
// The server takes 30 s.
const LONGEST = frames(29.5);
// Even fluent speech dips to the room's own noise within this time.
const FLOOR = frames(2);
const SETTLING = frames(0.3);
const QUIETEST = 0.01;
const MOST_WARY = 0.08;
const FORGETTING = 0.5 ** (FRAME_S / 30);

export type Command =
  | { kind: "handsFree"; on: boolean }
  /** Push-to-talk: everything from "hold" to "release" is one utterance. */
  | { kind: "hold" | "release" | "cancel" }
  /** The loudspeakers set off the last utterance, so the next must be louder. */
  | { kind: "beWary" };

export type Report =
  | { kind: "level"; level: number }
  | { kind: "start" }
  /** Without samples if it was too short to be a word. */
  | { kind: "end"; samples?: Float32Array<ArrayBuffer> };

export class Detector {
  private handsFree = false;
  private state: "idle" | "detected" | "held" = "idle";
  private kept: Float32Array[] = [];
  private levels: number[] = [];
  private wariness = 0;
  private voiced = 0;
  private quiet = 0;
  private count = 0;

  constructor(private report: (report: Report) => void) {}

  obey(command: Command): void {
    switch (command.kind) {
      case "handsFree":
        this.handsFree = command.on;
        break;
      case "hold":
        if (this.state === "idle") this.voiced = 0;
        this.state = "held";
        break;
      case "release":
        if (this.state === "held") this.end();
        break;
      case "cancel":
        this.reset();
        break;
      case "beWary":
        this.wariness = Math.min(MOST_WARY, Math.max(this.wariness, QUIETEST) * 1.7);
    }
  }

  /** Takes the next FRAME_S of sound, and keeps the array. */
  push(frame: Float32Array): void {
    const level = Math.sqrt(frame.reduce((sum, sample) => sum + sample * sample, 0) / frame.length);
    if (this.levels.push(level) > FLOOR) this.levels.shift();
    const floor = Math.min(...this.levels);
    this.wariness *= FORGETTING;
    this.kept.push(frame);
    if (++this.count % 3 === 0) this.report({ kind: "level", level });

    if (this.state === "idle") {
      if (this.kept.length > PRE_ROLL) this.kept.shift();
      const loud = level > Math.max(floor * 4, QUIETEST, this.wariness);
      this.voiced = loud ? Math.min(this.voiced + 1, ONSET) : Math.max(0, this.voiced - 1);
      if (!this.handsFree || this.voiced < ONSET || this.count < SETTLING) return;
      this.state = "detected";
      this.report({ kind: "start" });
      return;
    }
    // A lower bar than at the onset, since sentences trail off. A held button is trusted further.
    const going = this.state === "held" || level > Math.max(floor * 2.5, QUIETEST * 0.6);
    if (going) this.voiced++;
    this.quiet = going ? 0 : this.quiet + 1;
    if (this.quiet >= PAUSE || this.kept.length >= LONGEST) this.end();
  }

  private end(): void {
    const { kept, voiced } = this;
    this.reset();
    const size = kept[0]?.length ?? 0;
    const samples = voiced < SHORTEST ? undefined : new Float32Array(kept.length * size);
    for (const [index, frame] of kept.entries()) samples?.set(frame, index * size);
    this.report({ kind: "end", samples });
  }

  private reset(): void {
    this.state = "idle";
    this.kept = [];
    this.voiced = this.quiet = 0;
  }
}
