// Runs the synthesiser on the audio thread, where a busy page cannot interrupt it.

/**
 * The exports of `hotarubi-synth`'s worklet build. Handles and buffers are addresses in its memory.
 * @typedef {object} SynthModule
 * @property {WebAssembly.Memory} memory
 * @property {(sampleRate: number) => number} synth_new
 * @property {() => number} synth_command_words
 * @property {() => number} synth_max_frames
 * @property {(handle: number) => number} synth_command Where to write the next command.
 * @property {(handle: number) => number} synth_output Where rendered frames appear, left and right in turn.
 * @property {(handle: number) => void} synth_apply
 * @property {(handle: number, samples: number) => number} synth_clip_room Where to write a clip's samples.
 * @property {(handle: number, id: number, sampleRate: number, channels: number) => void} synth_add_clip
 * @property {(handle: number, id: number, sampleRate: number, channels: number, bytes: number, skipped: number, frames: number) => void} synth_add_mp3
 *   Only in the module of a game that reads MP3.
 * @property {(handle: number, frames: number) => void} synth_render
 */

class SynthProcessor extends AudioWorkletProcessor {
  /** @param {{ processorOptions: { wasm: ArrayBuffer } }} options */
  constructor({ processorOptions }) {
    super();
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(processorOptions.wasm));
    const synth = (this.synth = /** @type {SynthModule} */ (exports));
    this.handle = synth.synth_new(sampleRate);
    this.views = this.makeViews();
    this.port.onmessage = ({ data }) => (data instanceof Uint32Array ? this.applyCommands(data) : this.addClip(data));
  }

  /** They stay valid until the synthesiser's memory grows, which only a clip makes it do. */
  makeViews() {
    const { synth, handle } = this;
    return {
      command: new Uint32Array(synth.memory.buffer, synth.synth_command(handle), synth.synth_command_words()),
      rendered: new Float32Array(synth.memory.buffer, synth.synth_output(handle), 2 * synth.synth_max_frames()),
    };
  }

  /** @param {[id: number, rate: number, channels: number, data: Uint8Array, skipped?: number, frames?: number]} clip An MP3 has the last two. */
  addClip([id, rate, channels, data, skipped, frames = 0]) {
    const room = this.synth.synth_clip_room(this.handle, Math.ceil(data.length / 2)) >>> 0;
    new Uint8Array(this.synth.memory.buffer, room, data.length).set(data);
    if (skipped === undefined) this.synth.synth_add_clip(this.handle, id, rate, channels);
    else this.synth.synth_add_mp3(this.handle, id, rate, channels, data.length, skipped, frames);
    this.views = this.makeViews();
  }

  /** @param {Uint32Array} words Whole commands, end to end. */
  applyCommands(words) {
    const { command } = this.views;
    for (let start = 0; start + command.length <= words.length; start += command.length) {
      for (let word = 0; word < command.length; word++) command[word] = words[start + word];
      this.synth.synth_apply(this.handle);
    }
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    const { rendered } = this.views;
    const left = outputs[0][0];
    const right = outputs[0][1] ?? left;
    for (let start = 0; start < left.length; start += rendered.length / 2) {
      const frames = Math.min(rendered.length / 2, left.length - start);
      this.synth.synth_render(this.handle, frames);
      for (let frame = 0; frame < frames; frame++) {
        right[start + frame] = rendered[2 * frame + 1];
        left[start + frame] = rendered[2 * frame];
      }
    }
    return true;
  }
}

registerProcessor("hotarubi-synth", SynthProcessor);
