//! What `panel.html` shows for a view, in English.

use crate::online::View;

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// Each one's label and action.
    pub buttons: Vec<(String, &'static str)>,
    pub sections: usize,
}

fn attribute(tag: &'static str, name: &str) -> Option<&'static str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

pub fn page(view: &View) -> Page {
    let html = include_str!("../../web/online/panel.html").split_once("</style>").unwrap().1;
    // Each open element's name, whether it is on show, and the action of it or its form.
    let (mut open, mut page) = (vec![("div", true, None)], Page::default());
    for (tag, text) in html.split('<').filter_map(|part| part.split_once('>')) {
        let name = tag.split(' ').next().unwrap();
        if let Some(closed) = name.strip_prefix('/') {
            open.truncate(open.iter().rposition(|element| element.0 == closed).unwrap().max(1));
        } else if name != "input" {
            let (_, is_within_shown, action) = *open.last().unwrap();
            let needs = attribute(tag, "data-if").unwrap_or(if name == "dialog" { "open" } else { "" });
            let is_shown = is_within_shown
                && attribute(tag, "lang") != Some("ja")
                && needs.split_whitespace().all(|fact| view.has(fact));
            let action = attribute(tag, "data-do").or(action);
            open.push((name, is_shown, action));
            if is_shown {
                page.sections += usize::from(name == "section");
                page.buttons
                    .extend(action.filter(|_| name == "button").map(|action| (String::new(), action)));
                page.text += attribute(tag, "data-text").and_then(|name| view.text(name)).unwrap_or_default();
            }
        }
        if open.last().unwrap().1 {
            page.text += text;
            if open.iter().any(|element| element.0 == "button") {
                page.buttons.last_mut().unwrap().0 += text.trim();
            }
        }
    }
    page
}
