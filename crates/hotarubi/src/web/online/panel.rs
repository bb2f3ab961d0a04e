//! The panel's elements. It is HTML because a canvas gets no IME events. Names go in only as text.

use super::view::View;
use crate::web::{Page, document, find_canvas};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlDialogElement, HtmlDocument, HtmlElement, HtmlInputElement};

fn find<T: JsCast>(name: &str) -> T {
    document().get_element_by_id(&format!("online-{name}")).unwrap_throw().unchecked_into()
}

pub fn input(name: &str) -> HtmlInputElement {
    find(name)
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
            page.with(|app| app.online.act(&action, &mut app.shell, page));
        }
    };
    // A form is sent by Enter, but not by the Enter that ends an IME's composition.
    for (element, action) in marked("data-do") {
        page.on(&element, if element.tag_name() == "FORM" { "submit" } else { "click" }, act(action));
    }
    page.on(&find::<Element>("panel"), "cancel", act("close".into()));
    // A browser lets only so many of those be refused.
    page.on(&find::<Element>("panel"), "close", |page, _: Event| {
        page.with(|app| app.online.shown.facts.contains(&"open").then(|| app.shell.close_online()));
    });
}

pub fn show(view: &View, before: &View) {
    for (element, needs) in marked("data-if") {
        element.set_hidden(!needs.split(' ').all(|fact| view.facts.contains(&fact)));
    }
    for (element, name) in marked("data-text") {
        element.set_text_content(view.texts.iter().find(|text| text.0 == name).map(|text| &*text.1));
    }
    input("share").set_value(&view.share.join(" "));
    let [text, url] = view.share.each_ref().map(|part| String::from(js_sys::encode_uri_component(part)));
    let _ = find::<Element>("x")
        .set_attribute("href", &format!("https://x.com/intent/post?text={text}&url={url}"));

    let panel: HtmlDialogElement = find("panel");
    let _ = panel.set_attribute("data-facts", &view.facts.join(" "));
    match (view.facts.contains(&"open"), panel.open()) {
        (true, false) => _ = panel.show_modal(),
        (false, true) => {
            panel.close();
            crate::web::focus(&find_canvas());
        }
        _ => {}
    }
    // The first two facts name the screen.
    let is_new_screen = view.facts.iter().take(2).ne(before.facts.iter().take(2));
    if panel.open()
        && (is_new_screen || !matches!(panel.query_selector(":focus:not([hidden], [hidden] *)"), Ok(Some(_))))
    {
        let mut mains = marked("data-main").map(|main| main.0).filter(|main| main.offset_parent().is_some());
        let is_invited = view.facts.contains(&"home") && !input("code").value().is_empty();
        let _ =
            if is_invited { Some(find("join")) } else { mains.next() }.map(|main| crate::web::focus(&main));
    }
}

/// Unlike the newer clipboard, this works on a plain `http://` address in a LAN.
pub fn copy() -> bool {
    input("share").select();
    document().unchecked_into::<HtmlDocument>().exec_command("copy").unwrap_or(false)
}

/// Fills the ranking with ranks, names and wins.
pub fn list(rows: impl Iterator<Item = (u32, String, u32)>, own: Option<&str>) {
    let add = |parent: &Element, tag| -> Element {
        parent.append_child(&document().create_element(tag).unwrap_throw()).unwrap_throw().unchecked_into()
    };
    let table: Element = find("rows");
    table.set_text_content(None);
    for (rank, name, wins) in rows {
        let row = add(&table, "tr");
        row.set_class_name(if own == Some(&name) { "own" } else { "" });
        for cell in [rank.to_string(), name, wins.to_string()] {
            add(&row, "td").set_text_content(Some(&cell));
        }
    }
}
