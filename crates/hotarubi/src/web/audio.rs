//! The synthesiser, as a second wasm module in an AudioWorklet. There it plays on through a stalled frame,
//! and needs none of the isolation headers that game hosts do not send.

use hotarubi_core::Clip;
use hotarubi_shell::Shell;
use js_sys::{Array, Object, Reflect, Uint8Array, Uint32Array};
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioContext, AudioContextState, AudioWorkletNode, HtmlCanvasElement, MessagePort, Response};

pub struct Audio {
    /// The worklet's script and the synthesiser's module.
    urls: [String; 2],
    /// Made at the first gesture, since a browser warns of one made before.
    context: Option<AudioContext>,
    port: Rc<OnceCell<MessagePort>>,
    was_running: bool,
    words: Vec<u32>,
}

impl Audio {
    pub fn new(canvas: &HtmlCanvasElement) -> Self {
        let urls = ["worklet", "synth"].map(|name| canvas.dataset().get(name).unwrap_or_default());
        Self { urls, context: None, port: Rc::default(), was_running: false, words: Vec::new() }
    }

    /// Call during a gesture. Where there is no audio, the game runs in silence.
    pub fn unlock(&mut self) {
        if self.context.is_none()
            && let Ok(context) = AudioContext::new()
        {
            let (urls, port) = (self.urls.clone(), self.port.clone());
            self.context = Some(context.clone());
            spawn_local(async move {
                match connect(&context, &urls).await {
                    Ok(opened) => _ = port.set(opened),
                    Err(why) => web_sys::console::warn_2(&"There will be no sound:".into(), &why),
                }
            });
        }
        self.set_audible(true);
    }

    pub fn set_audible(&self, is_audible: bool) {
        if let Some(context) = &self.context {
            let _ = match (context.state(), is_audible) {
                (AudioContextState::Running, true) | (AudioContextState::Closed, _) => return,
                (_, true) => context.resume(),
                (_, false) => context.suspend(),
            };
        }
    }

    /// Sounds asked for while audio is locked are dropped, so that they do not all play at once later.
    pub fn flush(&mut self, shell: &mut Shell) {
        let is_running =
            self.context.as_ref().is_some_and(|context| context.state() == AudioContextState::Running);
        let port = self.port.get().filter(|_| is_running);
        if !std::mem::replace(&mut self.was_running, port.is_some()) && port.is_some() {
            shell.resend_audio();
        }
        if let Some(port) = port.filter(|_| cfg!(feature = "assets")) {
            shell.new_clips().iter().for_each(|clip| send(clip, port));
        }
        self.words.clear();
        self.words.extend(shell.drain_audio().flat_map(|command| command.to_words()));
        if let Some(port) = port.filter(|_| !self.words.is_empty()) {
            let _ = port.post_message(&Uint32Array::from(&self.words[..]));
        }
    }
}

fn send(clip: &Clip, port: &MessagePort) {
    let post = |bytes: Uint8Array, more: &[usize]| {
        let [id, rate, channels] = [clip.id(), clip.sample_rate(), 1 + u32::from(clip.is_stereo())];
        let message = Array::of4(&id.into(), &rate.into(), &channels.into(), &bytes);
        more.iter().for_each(|&figure| _ = message.push(&figure.into()));
        let _ = port.post_message_with_transferable(&message, &Array::of1(&bytes.buffer()));
    };
    #[cfg(feature = "mp3")]
    if let Some((packets, skipped, frames)) = clip.mp3().map(hotarubi_core::host::Mp3::parts) {
        return post(packets.into(), &[skipped, frames]);
    }
    post(Uint8Array::new(&js_sys::Int16Array::from(clip.samples()).buffer()), &[]);
}

async fn connect(context: &AudioContext, [script, module]: &[String; 2]) -> Result<MessagePort, JsValue> {
    let download = JsFuture::from(super::window().fetch_with_str(module));
    // A page that is not on https or localhost has no `audioWorklet`.
    if Reflect::get(context, &"audioWorklet".into())?.is_undefined() {
        return Err("this page is not a secure context".into());
    }
    JsFuture::from(context.audio_worklet()?.add_module(script)?).await?;
    let bytes = JsFuture::from(download.await?.unchecked_into::<Response>().array_buffer()?).await?;
    let (options, handed) = (web_sys::AudioWorkletNodeOptions::new(), Object::new());
    Reflect::set(&handed, &"wasm".into(), &bytes)?;
    options.set_processor_options(Some(&handed));
    options.set_number_of_inputs(0);
    options.set_output_channel_count(&Array::of1(&2.into()));
    let node = AudioWorkletNode::new_with_options(context, "hotarubi-synth", &options)?;
    node.connect_with_audio_node(&context.destination())?;
    node.port()
}
