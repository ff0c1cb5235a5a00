/** Runs the detector on the audio thread, which a busy page cannot hold up. */

import { Detector, FRAME_S } from "./detector";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

class Processor extends AudioWorkletProcessor {
  private detector = new Detector((report) => this.port.postMessage(report));
  private frame = new Float32Array(Math.round(sampleRate * FRAME_S));
  private filled = 0;

  constructor() {
    super();
    this.port.onmessage = (event) => this.detector.obey(event.data);
  }

  process(inputs: Float32Array[][]): boolean {
    for (const sample of inputs[0]?.[0] ?? []) {
      this.frame[this.filled++] = sample;
      if (this.filled < this.frame.length) continue;
      this.detector.push(this.frame.slice());
      this.filled = 0;
    }
    return true;
  }
}

registerProcessor("detector", Processor);
