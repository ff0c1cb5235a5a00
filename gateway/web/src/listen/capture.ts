/** The microphone, as the browser offers it. */

import type { Command, Report } from "./detector";
import workletUrl from "./worklet.ts?worker&url";

const RATE = 16000;

export interface Capture {
  send(command: Command): void;
  /** An utterance's samples as the file that the server takes. */
  encode(samples: Float32Array<ArrayBuffer>): Promise<Uint8Array>;
  close(): void;
}

export async function openCapture(onReport: (report: Report) => void, onLost: () => void): Promise<Capture> {
  // Made before any wait, while the press that allows sound still counts.
  const context = new AudioContext();
  const asked = navigator.mediaDevices.getUserMedia({
    audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true, channelCount: 1 },
  });
  const release = () => {
    context.close();
    asked.then(stop, () => {});
  };
  try {
    const [stream] = await Promise.all([asked, context.audioWorklet.addModule(workletUrl)]);
    const node = new AudioWorkletNode(context, "detector", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    node.port.onmessage = (event) => onReport(event.data);
    for (const track of stream.getTracks()) track.onended = onLost;
    context
      .createMediaStreamSource(stream)
      // Below is rumble, and what is above would fold back as noise when the rate is lowered.
      .connect(new BiquadFilterNode(context, { type: "highpass", frequency: 90 }))
      .connect(new BiquadFilterNode(context, { type: "lowpass", frequency: RATE * 0.45 }))
      .connect(node);
    // A phone suspends the context while it is locked.
    const wake = () => document.hidden || context.resume();
    document.addEventListener("visibilitychange", wake);
    wake();
    return {
      send: (command) => node.port.postMessage(command),
      encode: async (samples) => wav(await resampled(samples, context.sampleRate)),
      close() {
        document.removeEventListener("visibilitychange", wake);
        node.port.onmessage = null;
        release();
      },
    };
  } catch (error) {
    release();
    throw error;
  }
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

async function resampled(samples: Float32Array<ArrayBuffer>, sampleRate: number): Promise<Float32Array> {
  const context = new OfflineAudioContext(1, Math.ceil((samples.length * RATE) / sampleRate), RATE);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}

function wav(samples: Float32Array): Uint8Array {
  const pcm = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 32767);
  const file = new Uint8Array(44 + pcm.byteLength);
  const words = new Uint32Array(file.buffer, 0, 11);
  file.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  words[1] = file.length - 8;
  // The format's size; PCM in one channel; samples and bytes a second; two bytes of 16 bits a sample.
  words.set([16, 1 | (1 << 16), RATE, RATE * 2, 2 | (16 << 16)], 4);
  words[10] = pcm.byteLength;
  file.set(new Uint8Array(pcm.buffer), 44);
  return file;
}
