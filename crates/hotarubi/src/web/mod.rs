//! The browser. The loader makes a canvas and calls `main`; events on that canvas tell it how things went.

mod audio;
mod database;
mod editing;
mod files;
mod fonts;
mod host_clicks;
mod input;
#[cfg(feature = "online")]
mod online;
mod page;
mod route;
mod storage;
#[cfg(target_feature = "atomics")]
mod threads;
mod typing;
mod webgl;

pub use page::Page;

use hotarubi_core::host::Witness;
use hotarubi_core::{Vec2, vec2};
use hotarubi_render::{Display, RenderError};
use hotarubi_shell::{Catalog, Pad, Request, Screen, Shell, System};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement, Window};

/// A device that fails twice running within this many frames is given up on, for the other backend.
const PROVEN_FRAMES: u32 = 10;

struct App {
    shell: Shell,
    canvas: HtmlCanvasElement,
    /// In CSS pixels. It is `None` when it may have changed, since asking makes the browser lay out the page.
    canvas_size: Option<Vec2>,
    /// `None` while a lost device is being replaced.
    display: Option<Display>,
    frames_on_display: u32,
    early_failures: u32,
    audio: audio::Audio,
    #[cfg(feature = "online")]
    online: online::Host,
    #[cfg(target_feature = "atomics")]
    offer: threads::Offer,
    pads: [Pad; 4],
    field: typing::Field,
    mouse_buttons: u16,
    scrolled: f64,
    /// What the document was last told.
    published: Option<(Option<usize>, Screen, &'static str, [bool; 2])>,
    /// Whether the lobby is the entry before this one in the browser's history.
    came_from_lobby: bool,
    /// Whether the settings have an entry of their own there.
    has_settings_entry: bool,
    is_stopped: bool,
}

fn window() -> Window {
    web_sys::window().expect_throw("there is a window")
}

fn document() -> Document {
    window().document().expect_throw("there is a document")
}

fn find_canvas() -> HtmlCanvasElement {
    document().get_element_by_id("hotarubi").expect_throw("the loader makes the canvas").unchecked_into()
}

/// A plain `focus` would scroll a page that holds the game in a frame.
fn focus(element: &web_sys::HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

fn announce(canvas: &HtmlCanvasElement, name: &str, detail: &str) {
    let init = web_sys::CustomEventInit::new();
    init.set_detail(&detail.into());
    if let Ok(event) = web_sys::CustomEvent::new_with_event_init_dict(name, &init) {
        let _ = canvas.dispatch_event(&event);
    }
}

/// A browser may refuse, as when a gamepad asks. web-sys drops the promise that says so, and then it is an error.
fn request_full_screen() {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = ["document", "documentElement"], js_name = requestFullscreen)]
        fn request() -> js_sys::Promise;
    }
    wasm_bindgen_futures::spawn_local({
        let answer = wasm_bindgen_futures::JsFuture::from(request());
        async { _ = answer.await }
    });
}

fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// A panic shows on the page, with the recording that leads to it.
fn show_panics(witness: Witness) {
    std::panic::set_hook(Box::new(move |panic| {
        if cfg!(target_feature = "atomics") && web_sys::window().is_none() {
            // A worker, whose script passes it on to the page's thread.
            wasm_bindgen::throw_str(&panic.to_string());
        }
        let message = format!("The game stopped.\n\n{panic}\n\n");
        web_sys::console::error_1(&message.as_str().into());
        announce(&find_canvas(), "hotarubi:error", &message);
        if let Some((run, error)) = witness.recording().zip(document().get_element_by_id("hotarubi-error"))
            && let Ok(link) = storage::link(&format!("{}-panic.hotarubi", run.game()), &run.to_bytes())
        {
            link.set_text_content(Some("Download the recording that makes it happen again, with --replay"));
            let _ = error.append_child(&link);
        }
    }));
}

pub fn run(catalog: Catalog, attach: Option<Box<dyn FnOnce(Page)>>) {
    show_panics(Witness::default());
    let (canvas, (launch, fault)) = (find_canvas(), route::launch(&catalog));
    #[cfg(target_feature = "atomics")]
    let offer = threads::Offer::new(&canvas);
    #[cfg(target_feature = "atomics")]
    let catalog = catalog.threads(offer.threads);
    let system = System {
        languages: window().navigator().languages().join(",").into(),
        reduced_motion: matches_media("(prefers-reduced-motion: reduce)"),
        is_touch: matches_media("(pointer: coarse)"),
        // An iframe may forbid it, and an iPhone has no such thing.
        lacks_full_screen: !document().fullscreen_enabled(),
        entropy: js_sys::Math::random().to_bits(),
    };
    let mut shell = Shell::new(catalog, launch, system, Box::new(storage::Local::default()));
    if let Some((words, subject)) = fault {
        shell.report_failure(words, subject);
    }
    show_panics(shell.witness());
    shell.set_stopwatch(|| window().performance().map_or(0.0, |performance| performance.now() / 1000.0));
    shell.set_ruler(hotarubi_render::text::ruler(Box::new(fonts::FreshCanvas)));
    // Otherwise nothing calls into that module, and it stays out of the download.
    if cfg!(feature = "editing") {
        let witness = shell.witness();
        editing::begin(&mut shell, witness);
    }
    if route::parameter("shot").is_some() {
        shell.fast_forward();
    }
    if attach.is_some() {
        shell.hide_lobby_menu();
    }
    let page = Page::new(App {
        shell,
        audio: audio::Audio::new(&canvas),
        #[cfg(feature = "online")]
        online: online::Host::new(),
        #[cfg(target_feature = "atomics")]
        offer,
        canvas,
        canvas_size: None,
        display: None,
        frames_on_display: 0,
        early_failures: 0,
        pads: Default::default(),
        field: typing::Field::new(),
        mouse_buttons: 0,
        scrolled: 0.0,
        published: None,
        came_from_lobby: false,
        has_settings_entry: false,
        is_stopped: false,
    });
    input::listen(&page);
    typing::listen(&page);
    host_clicks::listen(&page);
    page.on(&window(), "storage", |page, _: web_sys::Event| _ = page.with(|app| app.shell.reload_stored()));
    route::listen(&page);
    files::listen(&page);
    #[cfg(feature = "online")]
    online::attach(&page);
    watch_size(&page);
    watch_context(&page);
    open_display(&page);
    if let Some(attach) = attach {
        attach(page.clone());
    }
    animate(page);
}

fn open_display(page: &Page) {
    let (page, canvas) = (page.clone(), page.canvas());
    wasm_bindgen_futures::spawn_local(async move {
        if cfg!(feature = "webgl2") {
            webgl::ask_for_fast_gpu(&canvas);
        }
        let backends = wgpu::InstanceDescriptor::new_without_display_handle();
        match Display::new(
            backends,
            wgpu::SurfaceTarget::Canvas(canvas),
            Box::new(fonts::CanvasFonts::default()),
        )
        .await
        {
            Ok(display) => {
                if cfg!(feature = "webgl2") {
                    webgl::ask_for_first_provoking_vertex(&page.canvas());
                }
                page.with(|app| {
                    app.display = Some(display);
                    app.frames_on_display = 0;
                });
            }
            Err(error) => page.stop("hotarubi:nogpu", &error.to_string()),
        }
    });
}

/// An observer hears of a change only after that frame is drawn. The window tells of its own before.
fn watch_size(page: &Page) {
    let forget = |page: &Page| _ = page.with(|app| app.canvas_size = None);
    page.on(&window(), "resize", move |page, _: web_sys::Event| forget(page));
    let observed = page.clone();
    let callback = Closure::<dyn FnMut()>::new(move || forget(&observed)).into_js_value();
    web_sys::ResizeObserver::new(callback.unchecked_ref()).unwrap_throw().observe(&page.canvas());
}

/// WebGL2 tells of a lost context by events, and restores it only if asked to.
fn watch_context(page: &Page) {
    page.on(&page.canvas(), "webglcontextlost", |page, event: web_sys::Event| {
        event.prevent_default();
        page.with(|app| {
            app.display = None;
            app.shell.lose_focus();
        });
    });
    page.on(&page.canvas(), "webglcontextrestored", |page, _: web_sys::Event| open_display(page));
}

fn animate(page: Page) {
    type Callback = Closure<dyn FnMut(f64)>;
    let callback = Rc::new(RefCell::new(None::<Callback>));
    let request = |callback: &RefCell<Option<Callback>>| {
        if let Some(callback) = &*callback.borrow() {
            let _ = window().request_animation_frame(callback.as_ref().unchecked_ref());
        }
    };
    let again = callback.clone();
    *callback.borrow_mut() = Some(Closure::new(move |milliseconds: f64| {
        match page.with(|app| app.frame(milliseconds / 1000.0, &page)) {
            None => return,
            Some(Ok(())) => {
                page.publish();
                #[cfg(feature = "online")]
                page.with(|app| online::after_ticks(app, &page));
            }
            Some(Err(RenderError::Game(message))) => {
                page.stop("hotarubi:error", &format!("The game cannot be drawn.\n\n{message}"))
            }
            Some(Err(error)) if page.with(App::give_up_display) == Some(true) => {
                page.stop("hotarubi:nogpu", &error.to_string())
            }
            Some(Err(_)) => open_display(&page),
        }
        request(&again);
    }));
    request(&callback);
}

impl App {
    fn frame(&mut self, now: f64, page: &Page) -> Result<(), RenderError> {
        input::poll_pads(self);
        files::serve(self);
        #[cfg(target_feature = "atomics")]
        self.offer.publish(&self.canvas);
        #[cfg(feature = "online")]
        if self.display.is_some() {
            online::before_ticks(self, page);
        }
        let Some(display) = &mut self.display else { return Ok(()) };
        // CSS alone sizes the canvas, so its pixel size cannot feed back into this.
        let measure = || {
            let bounds = self.canvas.get_bounding_client_rect();
            vec2(bounds.width() as f32, bounds.height() as f32)
        };
        let wanted = *self.canvas_size.get_or_insert_with(measure) * window().device_pixel_ratio() as f32;
        let size = (wanted * (display.max_side() as f32 / wanted.max_element()).min(1.0)).round();
        self.shell.resize(size);
        #[cfg(feature = "online")]
        self.online.advance(&mut self.shell, now);
        #[cfg(not(feature = "online"))]
        self.shell.advance(now);
        self.audio.flush(&mut self.shell);
        display.show(self.shell.picture(), self.shell.quality(), [size.x as u32, size.y as u32])?;
        self.shell.note_rendered(display.draw_calls());
        self.frames_on_display = self.frames_on_display.saturating_add(1);
        if self.frames_on_display == 1 {
            announce(&self.canvas, "hotarubi:ready", "");
        }
        self.serve_requests(page);
        typing::follow(self);
        Ok(())
    }

    /// Drops a failed display, and says whether another is not worth trying.
    fn give_up_display(&mut self) -> bool {
        self.display = None;
        self.early_failures =
            if self.frames_on_display < PROVEN_FRAMES { self.early_failures + 1 } else { 0 };
        self.early_failures >= 2
    }

    fn serve_requests(&mut self, page: &Page) {
        for request in self.shell.take_requests() {
            match request {
                Request::ToggleFullScreen if document().fullscreen_element().is_some() => {
                    document().exit_fullscreen()
                }
                Request::ToggleFullScreen if document().fullscreen_enabled() => request_full_screen(),
                Request::ToggleFullScreen => {}
                Request::Pick => files::choose(self),
                Request::Import => storage::import(page),
                Request::Download { name, bytes } => _ = storage::download(&name, &bytes),
                Request::Warn(warning) => web_sys::console::warn_1(&warning.into()),
                #[cfg(feature = "online")]
                Request::MoveFocus { is_forward } => online::move_focus(is_forward),
                #[cfg(feature = "online")]
                Request::PressFocused => online::press_focused(self, page),
                #[cfg(not(feature = "online"))]
                Request::MoveFocus { .. } | Request::PressFocused => {}
            }
        }
    }
}
