//! The panel's elements. It is HTML because a canvas gets no IME events. Names go in only as text.

use super::{addresses, press};
use crate::online::{Form, View};
use crate::web::{Page, document, find_canvas};
use hotarubi_core::host::{Locale, Spec};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlDialogElement, HtmlDocument, HtmlElement, HtmlInputElement};

fn find<T: JsCast>(name: &str) -> T {
    document().get_element_by_id(&format!("online-{name}")).unwrap_throw().unchecked_into()
}

/// Several screens have a field for a name, and one for a text to share.
fn fields(name: &str) -> impl Iterator<Item = HtmlInputElement> {
    marked("data-field").filter(move |field| field.1 == name).map(|field| field.0.unchecked_into())
}

/// The one on show, if any is.
fn input(name: &str) -> HtmlInputElement {
    fields(name).find(|field| is_on_show(field)).or_else(|| fields(name).next()).unwrap_throw()
}

pub fn fill(name: &str, text: &str) {
    // Setting it again would drop the selection.
    fields(name).filter(|field| field.value() != text).for_each(|field| field.set_value(text));
}

pub fn form() -> Form {
    Form { name: input("name").value(), code: input("code").value() }
}

/// The panel's elements that have an attribute, each with its value.
fn marked(attribute: &str) -> impl Iterator<Item = (HtmlElement, String)> {
    let all = document().query_selector_all(&format!("#online [{attribute}]")).unwrap_throw();
    (0..all.length()).filter_map(move |index| {
        let element: HtmlElement = all.get(index)?.unchecked_into();
        element.get_attribute(attribute).map(|value| (element, value))
    })
}

pub fn attach(page: &Page) {
    document()
        .body()
        .unwrap_throw()
        .insert_adjacent_html("beforeend", include_str!("panel.html"))
        .unwrap_throw();
    let act = |action: String| {
        move |page: &Page, event: Event| {
            event.prevent_default();
            page.with(|app| press(app, page, &action));
        }
    };
    // A form is sent by Enter, but not by the Enter that ends an IME's composition.
    for (element, action) in marked("data-do") {
        page.on(&element, if element.tag_name() == "FORM" { "submit" } else { "click" }, act(action));
    }
    page.on(&find::<Element>("runs"), "click", |page, event: Event| {
        if let Some(action) = event.target().and_then(|target| action_of(target.unchecked_ref())) {
            page.with(|app| press(app, page, &action));
        }
    });
    page.on(&find::<Element>("panel"), "cancel", act("close".into()));
    // A browser lets only so many of those be refused.
    page.on(&find::<Element>("panel"), "close", |page, _: Event| {
        page.with(|app| app.online.shown.has("open").then(|| app.shell.close_online()));
    });
}

/// Words the panel by a game's PO file, where that has its English.
pub fn translate(locale: Locale) {
    let _ =
        find::<Element>("panel").set_attribute("dir", if locale.is_right_to_left() { "rtl" } else { "ltr" });
    for (element, _) in marked("lang").filter(|(_, language)| language == "en") {
        let english = element.get_attribute("data-english").or(element.text_content()).unwrap_or_default();
        let _ = element.set_attribute("data-english", &english);
        let translated = locale.translation.and_then(|file| (file.find)("", &english, None));
        let text = translated.unwrap_or(&english);
        // A finger may be on it.
        if element.text_content().as_deref() != Some(text) {
            element.set_text_content(Some(text));
        }
    }
}

/// Says whether it is another screen than `before`.
pub fn show(view: &View, before: &View, spec: &Spec) -> bool {
    let [red, green, blue, _] = spec.accent.to_array().map(|part| (255.0 * part) as u8);
    let root = document().get_element_by_id("online").unwrap_throw();
    let _ = root.set_attribute("style", &format!("--accent: {red} {green} {blue}"));
    for (element, needs) in marked("data-if") {
        element.set_hidden(!needs.split(' ').all(|fact| view.has(fact)));
    }
    for (element, name) in marked("data-text") {
        element.set_text_content(view.text(&name));
    }
    if view.rows != before.rows || view.has("board") != before.has("board") {
        list(view);
    }
    let link = addresses::link(spec.public_page, &view.share[1]);
    root.set_class_name(if link.is_some() { "" } else { "linkless" });
    let share = [view.share[0].clone(), link.unwrap_or_default()];
    fill("share", share.join(" ").trim_end());
    let [text, url] = share.map(|part| String::from(js_sys::encode_uri_component(&part)));
    let _ = find::<Element>("x")
        .set_attribute("href", &format!("https://x.com/intent/post?text={text}&url={url}"));

    let panel: HtmlDialogElement = find("panel");
    let _ = panel.set_attribute("data-facts", &view.facts.join(" "));
    match (view.has("open"), panel.open()) {
        (true, false) => _ = panel.show_modal(),
        (false, true) => {
            panel.close();
            crate::web::focus(&find_canvas());
        }
        _ => {}
    }
    // A stroke that lands late would fling a panel with nothing to scroll, and the next tap would only stop that.
    panel.set_class_name(if panel.scroll_height() > panel.client_height() { "scrolls" } else { "" });
    let is_new_screen = view.facts.iter().take(2).ne(before.facts.iter().take(2));
    if panel.open() && (is_new_screen || focused().is_none()) {
        let is_invited = view.has("home") && !input("code").value().is_empty();
        let mut mains = marked("data-main").map(|(main, _)| main).filter(is_on_show);
        if let Some(main) = if is_invited { Some(find("join")) } else { mains.next() } {
            crate::web::focus(&main);
        }
    }
    is_new_screen
}

fn is_on_show(element: &HtmlElement) -> bool {
    element.offset_parent().is_some()
}

fn focused() -> Option<Element> {
    find::<Element>("panel").query_selector(":focus:not([hidden], [hidden] *)").ok()?
}

pub fn focused_action() -> Option<String> {
    action_of(&focused()?)
}

fn action_of(element: &Element) -> Option<String> {
    element.closest("[data-do]").ok()??.get_attribute("data-do")
}

/// For a gamepad: to the next button, or the one before.
pub fn move_focus(is_forward: bool) {
    let all = document().query_selector_all("#online-panel button").unwrap_throw();
    let buttons = (0..all.length()).filter_map(|index| all.get(index)).map(JsCast::unchecked_into);
    let buttons: Vec<HtmlElement> = buttons.filter(is_on_show).collect();
    let (focused, count) = (focused(), buttons.len().max(1));
    let place = buttons.iter().position(|button| Some(&**button) == focused.as_ref()).unwrap_or(0);
    if let Some(button) = buttons.get((place + if is_forward { 1 } else { count - 1 }) % count) {
        let _ = button.focus();
    }
}

/// Unlike the newer clipboard, this works on a plain `http://` address in a LAN.
pub fn copy() -> bool {
    input("share").select();
    document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false)
}

fn list(view: &View) {
    let add = |parent: &Element, tag| -> Element {
        parent.append_child(&document().create_element(tag).unwrap_throw()).unwrap_throw().unchecked_into()
    };
    let table: Element = find(if view.has("board") { "runs" } else { "rows" });
    table.set_text_content(None);
    for player in &view.rows {
        let row = add(&table, "tr");
        let is_own = view.has("named") && view.text("own") == Some(&player.name);
        row.set_class_name(if is_own { "own" } else { "" });
        for cell in [&player.rank.to_string(), &player.name, &player.figure] {
            add(&row, "td").set_text_content(Some(cell));
        }
        if let Some(id) = player.run {
            let cell = add(&row, "td");
            for (model, action) in marked("data-for-run") {
                let button: Element = model.clone_node_with_deep(true).unwrap_throw().unchecked_into();
                let _ = button
                    .remove_attribute("data-for-run")
                    .and(button.set_attribute("data-do", &format!("{action} {id}")));
                let _ = cell.append_child(&button);
            }
        }
    }
    table.closest(".list").ok().flatten().inspect(|list| list.set_scroll_top(0));
}
