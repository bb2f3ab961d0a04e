//! A game in a window.

use super::audio::Speaker;
use super::typing::Editor;
use super::{Flags, Played, files, storage};
use hotarubi_core::{Key, Phrase, Recording, Vec2, vec2};
use hotarubi_render::text::{InstalledFonts, ruler};
use hotarubi_render::{Display, RenderError};
use hotarubi_shell::{Catalog, DeviceEvent, PointerPhase, Request, Shell, System};
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

const SAVED_TO: Phrase = Phrase::new("Saved to", "保存しました：");
const NOT_SAVED: Phrase = Phrase::new("Could not save the file:", "ファイルを保存できませんでした：");
/// A trackpad scrolls this many pixels for one notch of a wheel.
const NOTCH_PIXELS: f64 = 60.0;

struct App<'a> {
    flags: &'a Flags,
    shell: Shell,
    window: Option<Arc<Window>>,
    display: Option<Display>,
    /// Whether the display is new since the last good picture.
    is_retrying: bool,
    is_hidden: bool,
    speaker: Speaker,
    pads: Option<gilrs::Gilrs>,
    began: Instant,
    cursor: Vec2,
    editor: Editor,
    notches: f64,
    title: &'static str,
    failure: Option<String>,
}

pub fn run(catalog: Catalog, flags: &Flags, played: Played) -> Result<(), String> {
    let languages = sys_locale::get_locales().collect::<Vec<_>>().join(",");
    let system = System { languages, entropy: super::entropy(), ..System::default() };
    let mut shell = Shell::new(catalog, flags.launch.clone(), system, Box::new(storage::Folder::of_user()));
    match played {
        Played::Nothing => Ok(()),
        Played::Recorded(recording) => shell.replay(recording),
        Played::Suspended(suspended) => shell.resume(suspended),
    }
    .map_err(|why| flags.refusal(why))?;
    let (began, witness, report_panic) = (Instant::now(), shell.witness(), std::panic::take_hook());
    shell.set_stopwatch(move || began.elapsed().as_secs_f64());
    shell.set_ruler(ruler(Box::new(InstalledFonts::default())));
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        let save = |run: Recording| {
            storage::download(&format!("{}-panic.hotarubi", run.game()), &run.to_bytes()).ok()
        };
        if let Some(path) = witness.recording().and_then(save) {
            eprintln!("To make it happen again: --replay {}", path.display());
        }
    }));
    let no_window = |why| format!("cannot open a window: {why}\n--headless runs without one");
    let event_loop = EventLoop::new().map_err(no_window)?;
    let mut app = App {
        flags,
        shell,
        window: None,
        display: None,
        is_retrying: false,
        is_hidden: false,
        speaker: Speaker::open(),
        pads: gilrs::Gilrs::new().ok(),
        began,
        cursor: Vec2::ZERO,
        editor: Editor::default(),
        notches: 0.0,
        title: "",
        failure: None,
    };
    event_loop.run_app(&mut app).map_err(no_window)?;
    app.failure.map_or(Ok(()), Err)
}

impl App<'_> {
    fn finish(&mut self) -> Result<(), String> {
        self.shell.close();
        if self.flags.launch.ticks.is_some() {
            println!("{}", crate::options::report(self.shell.run()));
        }
        match (&self.flags.record, self.shell.last_recording()) {
            (Some(path), Some(recording)) => super::write_file(path, &recording.to_bytes())?,
            (Some(path), None) => {
                eprintln!("note: nothing was played, so {} was not written", path.display())
            }
            (None, _) => {}
        }
        if let Some(path) = &self.flags.suspend {
            match self.shell.suspend() {
                Some(run) => super::write_suspended(path, &run)?,
                None => eprintln!("note: no run was in play, so {} was not written", path.display()),
            }
        }
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<(), RenderError> {
        let display = match &mut self.display {
            Some(display) => display,
            none => {
                let handle = Box::new(event_loop.owned_display_handle());
                let backends = wgpu::InstanceDescriptor::new_with_display_handle_from_env(handle);
                let opening =
                    Display::new(backends, window.clone().into(), Box::new(InstalledFonts::default()));
                none.insert(pollster::block_on(opening)?)
            }
        };
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.min(display.max_side()));
        self.shell.resize(vec2(size[0] as f32, size[1] as f32));
        if let Some(pads) = &mut self.pads {
            super::pads::poll(pads, &mut self.shell);
        }
        files::serve(&self.shell);
        self.shell.advance(self.began.elapsed().as_secs_f64());
        self.speaker.serve(&mut self.shell);
        self.editor.follow(&mut self.shell, &window);
        if std::mem::replace(&mut self.title, self.shell.title()) != self.title {
            window.set_title(self.title);
        }
        for request in self.shell.take_requests() {
            match request {
                Request::ToggleFullScreen => window
                    .set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None))),
                Request::Pick => files::choose(&mut self.shell),
                Request::Import => files::import(&mut self.shell),
                Request::Download { name, bytes } => match storage::download(&name, &bytes) {
                    Ok(path) => self.shell.report_success(SAVED_TO, path.display().to_string()),
                    Err(why) => self.shell.report_failure(NOT_SAVED, why.to_string()),
                },
                Request::Warn(warning) => eprintln!("warning: {warning}"),
                // There is no online play here.
                Request::MoveFocus { .. } | Request::PressFocused => {}
            }
        }
        window.pre_present_notify();
        display.show(self.shell.picture(), self.shell.quality(), size)?;
        self.shell.note_rendered(display.draw_calls());
        Ok(())
    }

    fn key(&mut self, key: Key, down: bool) {
        self.shell.handle(DeviceEvent::Key { key, down });
    }

    fn mouse(&mut self, phase: PointerPhase) {
        self.shell.handle(DeviceEvent::Pointer { finger: None, phase, at: self.cursor });
    }

    fn input(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.editor.key(&mut self.shell, &event);
                if event.repeat {
                    return;
                }
                // winit names its key codes as the web does.
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = Key::from_code(&format!("{code:?}"))
                {
                    self.key(key, event.state.is_pressed());
                } else if event.state.is_pressed() {
                    self.shell.refuse_key();
                }
            }
            WindowEvent::Ime(event) => self.editor.input_method(&mut self.shell, event),
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = vec2(position.x as f32, position.y as f32);
                self.mouse(PointerPhase::Move);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.mouse(if state.is_pressed() { PointerPhase::Down } else { PointerPhase::Up });
                self.key(Key::MouseLeft, state.is_pressed());
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                self.key(Key::MouseRight, state.is_pressed())
            }
            WindowEvent::MouseInput { state, button: MouseButton::Middle, .. } => {
                self.key(Key::MouseMiddle, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.notches += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH_PIXELS,
                };
                if self.notches.abs() >= 1.0 {
                    let key =
                        if std::mem::take(&mut self.notches) > 0.0 { Key::WheelUp } else { Key::WheelDown };
                    self.key(key, true);
                    self.key(key, false);
                }
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => PointerPhase::Down,
                    TouchPhase::Moved => PointerPhase::Move,
                    TouchPhase::Ended => PointerPhase::Up,
                    TouchPhase::Cancelled => PointerPhase::Cancel,
                };
                let at = vec2(touch.location.x as f32, touch.location.y as f32);
                self.shell.handle(DeviceEvent::Pointer { finger: Some(touch.id), phase, at });
            }
            WindowEvent::DroppedFile(path) => files::open(&mut self.shell, &path),
            WindowEvent::Focused(false) => self.shell.lose_focus(),
            WindowEvent::Focused(true) => self.shell.reload_stored(),
            _ => {}
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let screen = self.shell.picture().screen;
        let size = screen * (vec2(1280.0, 720.0) / screen).min_element();
        let attributes =
            Window::default_attributes().with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y));
        match event_loop.create_window(attributes.with_title(self.shell.title())) {
            Ok(window) => self.window = Some(Arc::new(window)),
            Err(why) => self.failure = Some(format!("cannot open a window: {why}")),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, self.window.clone()) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::Occluded(is_hidden), _) => self.is_hidden = is_hidden,
            (WindowEvent::RedrawRequested, Some(window)) => match self.frame(event_loop, window) {
                Ok(()) => self.is_retrying = false,
                Err(RenderError::Device(_)) if !self.is_retrying => {
                    (self.display, self.is_retrying) = (None, true)
                }
                Err(error) => self.failure = Some(error.to_string()),
            },
            (event, _) => self.input(event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() || self.shell.is_stopped() {
            event_loop.exit();
        }
        // A window that cannot be seen is not held to the display's rate, and would spin.
        if let Some(window) =
            self.window.as_ref().filter(|window| !self.is_hidden && window.inner_size().width > 0)
        {
            window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Here, since after Cmd+Q on macOS the event loop never returns.
        if let Err(failure) = self.finish() {
            self.failure = Some(failure);
        }
        // The surface must go before the connection to the window system does.
        (self.display, self.window) = (None, None);
    }
}
