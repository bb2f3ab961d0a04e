//! The handle that event listeners hold, the engine's and the page's alike.

use super::{App, announce, document, route};
use hotarubi_core::{Cartridge, Language, Phrase};
use hotarubi_shell::Screen;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, HtmlCanvasElement};

type Handler = Box<dyn FnMut(&Page, JsValue)>;

/// An [`Arcade`](crate::Arcade), as the HTML around its canvas sees it.
///
/// The canvas fires `hotarubi:screen` whenever the screen, game or language changes.
#[derive(Clone)]
pub struct Page {
    app: Rc<RefCell<App>>,
    canvas: HtmlCanvasElement,
}

impl Page {
    pub(super) fn new(app: App) -> Self {
        Self { canvas: app.canvas.clone(), app: Rc::new(RefCell::new(app)) }
    }

    /// `None` once the engine has stopped. A panic leaves the cell borrowed, which stops it too.
    pub(super) fn with<T>(&self, act: impl FnOnce(&mut App) -> T) -> Option<T> {
        self.app.try_borrow_mut().ok().filter(|app| !app.is_stopped).map(|mut app| act(&mut app))
    }

    pub(super) fn stop(&self, event: &str, detail: &str) {
        self.with(|app| {
            (app.is_stopped, app.display) = (true, None);
            app.audio.set_audible(false);
        });
        announce(&self.canvas, event, detail);
    }

    /// Tells the document of any change: its title, language and address, and the canvas's attributes.
    pub(super) fn publish(&self) {
        let changed = self.with(|app| {
            let (shell, data) = (&app.shell, self.canvas.dataset());
            let has_result = shell.is_stopped() || shell.is_frozen() || shell.screen() == Screen::Finished;
            let now =
                (shell.game(), shell.screen(), shell.locale().code(), [has_result, shell.is_left_to_page()]);
            let before = app.published.replace(now);
            if before == Some(now) {
                return false;
            }
            // The page's styles may size the canvas by these.
            app.canvas_size = None;
            let _ = data.set("screen", &format!("{:?}", shell.screen()).to_ascii_lowercase());
            let _ = data.set("game", shell.game().map_or("", |game| shell.games()[game].id()));
            let _ = data
                .set("report", &if has_result { crate::options::report(shell.run()) } else { String::new() });
            let _ = document().document_element().map(|root| root.set_attribute("lang", now.2));
            let _ = data.set("news", shell.editing_news());
            document().set_title(shell.title());
            if before.is_some_and(|before| before.0 != now.0) {
                route::follow_game(app);
            }
            route::follow_settings(app);
            true
        });
        if changed == Some(true) {
            if !self.is_in_lobby() && self.with(|app| app.shell.typing()) == Some(None) {
                super::focus(&self.canvas);
            }
            announce(&self.canvas, "hotarubi:screen", "");
        }
    }

    /// Listens for an event, of type `E`, for as long as the engine runs.
    pub fn on<E: JsCast>(
        &self,
        target: &EventTarget,
        name: &str,
        mut handle: impl FnMut(&Self, E) + 'static,
    ) {
        self.listen(target, name, false, Box::new(move |page, event| handle(page, event.unchecked_into())));
    }

    /// As [`on`](Self::on), before anything within `target` hears of it.
    pub(super) fn intercept<E: JsCast>(
        &self,
        target: &EventTarget,
        name: &str,
        mut handle: impl FnMut(&Self, E) + 'static,
    ) {
        self.listen(target, name, true, Box::new(move |page, event| handle(page, event.unchecked_into())));
    }

    fn listen(&self, target: &EventTarget, name: &str, captures: bool, mut handle: Handler) {
        let page = self.clone();
        let listener = Closure::<dyn FnMut(JsValue)>::new(move |event| {
            if page.with(|_| ()).is_some() {
                handle(&page, event);
            }
        });
        let options = web_sys::AddEventListenerOptions::new();
        options.set_passive(false);
        options.set_capture(captures);
        let listener = listener.into_js_value();
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            name,
            listener.unchecked_ref(),
            &options,
        );
    }

    /// The canvas that the engine draws on.
    pub fn canvas(&self) -> HtmlCanvasElement {
        self.canvas.clone()
    }

    /// The arcade's games.
    pub fn games(&self) -> Vec<Cartridge> {
        self.with(|app| app.shell.games().to_vec()).unwrap_or_default()
    }

    /// Whether the page should show its list of games: in the lobby, unless the player is using a gamepad.
    pub fn is_in_lobby(&self) -> bool {
        self.with(|app| app.shell.is_left_to_page()).unwrap_or(false)
    }

    /// Shows the title of the game at this index of [`games`](Self::games), and adds it to the history.
    pub fn open_game(&self, game: usize) {
        self.with(|app| app.shell.open_game(game));
    }

    /// Shows the settings screen.
    pub fn open_settings(&self) {
        self.with(|app| app.shell.open_settings());
    }

    /// The player's language.
    pub fn language(&self) -> Language {
        self.with(|app| app.shell.language()).unwrap_or_default()
    }

    /// Changes the language, and saves it.
    pub fn set_language(&self, language: Language) {
        self.with(|app| app.shell.set_language(language));
    }

    /// The index of the game last played, on this visit or an earlier one.
    pub fn last_game(&self) -> Option<usize> {
        self.with(|app| app.shell.last_game()).flatten()
    }

    /// The label of each mode of a game that has a best result, with that result.
    pub fn bests(&self, game: usize) -> Vec<(Phrase, String)> {
        self.with(|app| app.shell.bests(game)).unwrap_or_default()
    }

    /// What the player should be told, such as that saving is off.
    pub fn notice(&self) -> Option<String> {
        self.with(|app| app.shell.notice()).flatten()
    }
}
