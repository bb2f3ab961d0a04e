//! The front page, in `web/body.html`. It is HTML because a canvas gets no IME events.
//! Everything is added as text nodes, so what is typed stays text.

use arcade::console::{COMMANDS, Command, Console};
use hotarubi::{Language, Page, Phrase};
use std::{cell::RefCell, rc::Rc};
use web_sys::js_sys::JsString;
use web_sys::wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, Element, Event, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent};

const MAX_LINES: u32 = 200;
const WELCOME: Phrase =
    Phrase::new("Type a game's name, or tap it.", "ゲームの名前を入力するか、タップしてください。");

struct Terminal {
    page: Page,
    console: RefCell<Console>,
    document: Document,
    root: HtmlElement,
    log: Element,
    input: HtmlInputElement,
}

pub fn attach(page: Page) {
    let document = web_sys::window().and_then(|window| window.document()).expect_throw("there is a document");
    let find = |id| document.get_element_by_id(id).expect_throw("the page has a terminal");
    let terminal = Rc::new(Terminal {
        console: RefCell::new(Console::new(
            page.games().iter().map(|game| (game.id(), game.title())).collect(),
        )),
        root: find("terminal").unchecked_into(),
        log: find("log"),
        input: find("command").unchecked_into(),
        page: page.clone(),
        document: document.clone(),
    });
    let listen = |target: &Element, name, handle: fn(&Terminal, Event)| {
        let terminal = terminal.clone();
        page.on(target, name, move |_, event| handle(&terminal, event));
    };
    listen(&page.canvas(), "hotarubi:screen", |terminal, _| terminal.follow_screen());
    listen(&terminal.root, "click", |terminal, event| terminal.click(event.unchecked_into()));
    listen(&terminal.input, "keydown", |terminal, event| terminal.key(event.unchecked_into()));
    listen(&find("prompt"), "submit", |terminal, event| {
        event.prevent_default();
        terminal.run(&terminal.input.value());
    });
}

/// Makes full-width letters and spaces plain.
fn normalized(line: &str) -> String {
    JsString::from(line).normalize("NFKC").into()
}

impl Terminal {
    fn say(&self, phrase: Phrase) -> &'static str {
        phrase.get(self.page.language())
    }

    fn add(&self, parent: &Element, tag: &str, class: &str, text: &str) -> Element {
        let element = self.document.create_element(tag).unwrap_throw();
        element.set_class_name(class);
        element.set_text_content(Some(text));
        parent.append_child(&element).unwrap_throw();
        element
    }

    fn print(&self, class: &str, text: &str) -> Element {
        self.add(&self.log, "div", class, text)
    }

    /// Adds a link that runs `command`, and returns it for a label.
    fn link(&self, parent: &Element, class: &str, command: &str) -> Element {
        let link = self.add(parent, "a", class, "");
        let is_game = self.page.games().iter().any(|game| game.id() == command);
        link.set_attribute("href", &if is_game { format!("?game={command}") } else { "#".into() })
            .unwrap_throw();
        link.set_attribute("data-command", command).unwrap_throw();
        self.add(&link, "b", "", command);
        link
    }

    fn follow_screen(&self) {
        let (was_hidden, is_shown) = (self.root.hidden(), self.page.is_in_lobby());
        self.root.set_hidden(!is_shown);
        if is_shown && was_hidden {
            self.greet();
            // Put back in its place, it drops its undo history, which would keep every line ever typed.
            self.input.parent_node().and_then(|form| form.append_child(&self.input).ok());
            self.input.set_value(self.page.last_game().map_or("", |game| self.page.games()[game].id()));
            self.focus();
            // Selected, so that typing replaces it.
            self.input.set_selection_range(0, u32::MAX).unwrap_throw();
        }
    }

    /// On a phone, focus would raise a keyboard over the links.
    fn focus(&self) {
        let coarse = web_sys::window().and_then(|window| window.match_media("(pointer: coarse)").ok()?);
        if !coarse.is_some_and(|query| query.matches()) {
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(true);
            self.input.focus_with_options(&options).unwrap_throw();
        }
    }

    fn greet(&self) {
        self.log.set_text_content(None);
        self.print("", self.say(WELCOME));
        self.list_games();
        self.list_commands();
        if let Some(notice) = self.page.notice() {
            self.print("warning", &notice);
            self.scroll();
        }
    }

    fn list_commands(&self) {
        let commands = self.print("commands", "");
        COMMANDS.iter().for_each(|(name, _)| _ = self.link(&commands, "", name));
    }

    fn list_games(&self) {
        for game in self.page.games() {
            let link = self.link(&self.log, "row game", game.id());
            let [red, green, blue, _] = game.accent().to_array().map(|channel| (channel * 255.0) as u8);
            link.set_attribute("style", &format!("--accent: rgb({red} {green} {blue})")).unwrap_throw();
            self.add(&link, "span", "", self.say(game.tagline()));
        }
    }

    fn list_scores(&self) {
        for (index, game) in self.page.games().iter().enumerate() {
            let (bests, has_modes) = (self.page.bests(index), game.modes().count() > 1);
            let label = |&(mode, ref best): &(Phrase, String)| match has_modes {
                true => format!("{best} ({})", self.say(mode)),
                false => best.clone(),
            };
            let line = if bests.is_empty() {
                "-".into()
            } else {
                bests.iter().map(label).collect::<Vec<_>>().join("   ")
            };
            self.add(&self.link(&self.log, "row", game.id()), "span", "score", &line);
        }
    }

    fn run(&self, line: &str) {
        self.input.set_value("");
        self.print("typed", line);
        let command = self.console.borrow_mut().enter(&normalized(line));
        match command {
            Command::Nothing => {}
            Command::Play(game) => self.page.open_game(game),
            Command::List => self.list_games(),
            Command::Scores => self.list_scores(),
            Command::Settings => self.page.open_settings(),
            Command::Clear => {
                self.log.set_text_content(None);
                // A phone has only these to tap.
                self.list_commands();
            }
            Command::Help => {
                self.print("", self.say(WELCOME));
                for (name, does) in COMMANDS {
                    self.add(&self.link(&self.log, "row", name), "span", "", self.say(does));
                }
                self.print(
                    "",
                    self.say(Phrase::new("Tab completes. ↑ and ↓ recall.", "Tabで補完、↑↓で履歴。")),
                );
            }
            Command::Language(language) => {
                let other = if self.page.language() == Language::English {
                    Language::Japanese
                } else {
                    Language::English
                };
                self.page.set_language(language.unwrap_or(other));
                self.greet();
            }
            Command::UnknownLanguage => {
                self.print(
                    "warning",
                    self.say(Phrase::new("The languages are en and ja.", "使える言語は en と ja です。")),
                );
            }
            Command::Unknown { nearest: None } => {
                let words = Phrase::new(
                    "No such command. For the games, try ",
                    "コマンドが見つかりません。ゲームの一覧は: ",
                );
                self.link(&self.print("warning", self.say(words)), "", "ls");
            }
            Command::Unknown { nearest: Some(nearest) } => {
                let words =
                    Phrase::new("No such command. The nearest is ", "コマンドが見つかりません。もしかして: ");
                self.link(&self.print("warning", self.say(words)), "", nearest);
            }
        }
        self.scroll();
    }

    fn scroll(&self) {
        while self.log.child_element_count() > MAX_LINES {
            self.log.first_element_child().unwrap_throw().remove();
        }
        // Scrolling the prompt into view would scroll a page that holds the arcade in a frame.
        let screen = self.log.parent_element().unwrap_throw();
        screen.set_scroll_top(screen.scroll_height());
    }

    fn click(&self, event: MouseEvent) {
        let link = event.target().and_then(|target| target.unchecked_into::<Element>().closest("a").ok()?);
        match link.and_then(|link| link.get_attribute("data-command")) {
            // With a modifier, the browser opens the link its own way.
            Some(_) if event.ctrl_key() || event.meta_key() || event.shift_key() => return,
            Some(command) => {
                event.prevent_default();
                self.run(&command);
            }
            None => {}
        }
        if self.document.get_selection().ok().flatten().is_none_or(|selection| selection.is_collapsed()) {
            self.focus();
        }
    }

    fn key(&self, event: KeyboardEvent) {
        let typed = self.input.value();
        let completions = self.console.borrow().completions(&normalized(&typed));
        let line = match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowUp" => self.console.borrow_mut().older(&typed),
            "ArrowDown" => self.console.borrow_mut().newer(),
            // With nothing to complete, Tab moves the focus as it always does.
            "Tab" if event.shift_key() || completions.is_empty() || completions == [typed.as_str()] => return,
            "Tab" if completions.len() == 1 => Some(completions[0].into()),
            "Tab" => {
                let options = self.print("commands", "");
                completions.iter().for_each(|name| _ = self.link(&options, "", name));
                self.scroll();
                None
            }
            _ => return,
        };
        event.prevent_default();
        if let Some(line) = line {
            self.input.set_value(&line);
        }
    }
}
