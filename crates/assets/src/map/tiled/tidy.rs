//! Rewrites what Tiled opens and the `tiled` crate refuses: older forms, and what other tools write. What the crate
//! takes keeps its meaning, since recordings hold a hash of it.

use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

/// The crate is strict about these, and a game has no use for them: each element, and its parent.
const UNUSED: [(&[u8], &[u8]); 2] = [(b"wangsets", b"tileset"), (b"objectgroup", b"tile")];
/// Tiled reads an empty one as not set.
const COLORS: [&str; 4] = ["backgroundcolor", "color", "tintcolor", "trans"];

/// How the text within a layer's `data` is stored.
#[derive(Clone, Copy, PartialEq)]
enum Cells {
    Csv,
    Base64,
    /// As a `tile` element each. They become CSV.
    Elements,
}

/// `None` if the XML is damaged.
pub fn tidy(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut writer = Writer::new(Vec::with_capacity(text.len()));
    let mut open: Vec<Vec<u8>> = Vec::new();
    let mut cells = None;
    let mut separator = "";
    // It is written once it is known not to be empty.
    let mut started: Option<BytesStart> = None;
    loop {
        let event = match reader.read_event().ok()? {
            Event::Eof => return None,
            Event::Start(element) => {
                let name = element.local_name().into_inner();
                let parent = open.last().map_or(&[][..], Vec::as_slice);
                let mut attributes = Attributes::of(&element)?;
                if UNUSED.contains(&(name, parent)) || attributes.get("points").is_some_and(is_blank) {
                    reader.read_to_end(element.name()).ok()?;
                    continue;
                }
                if name == b"tile" && cells == Some(Cells::Elements) {
                    reader.read_to_end(element.name()).ok()?;
                    let cell = format!("{separator}{}", attributes.get("gid").unwrap_or("0"));
                    separator = ",";
                    Event::Text(BytesText::new(&cell).into_owned())
                } else {
                    if (name, parent) == (b"data", b"layer") {
                        cells = Some(attributes.settle_encoding());
                    }
                    separator = "";
                    attributes.complete(name);
                    open.push(name.into());
                    Event::Start(attributes.element(str::from_utf8(element.name().into_inner()).ok()?))
                }
            }
            Event::Text(data) if cells.is_some() => {
                let data = str::from_utf8(&data).ok()?.trim();
                Event::Text(BytesText::from_escaped(match cells? {
                    Cells::Csv => data.trim_end_matches(',').to_owned(),
                    Cells::Base64 | Cells::Elements => data.split_ascii_whitespace().collect(),
                }))
            }
            // The crate would take the end of a tileset that has only a source for the end of the map.
            Event::End(end) => {
                if open.pop()? == b"data" {
                    cells = None;
                }
                started.take().map_or(Event::End(end), Event::Empty)
            }
            Event::Text(_) if started.as_ref().is_some_and(|it| it.local_name().as_ref() == b"tileset") => {
                continue;
            }
            other => other,
        };
        if let Some(element) = started.take() {
            writer.write_event(Event::Start(element)).ok()?;
        }
        let ends_root = open.is_empty() && matches!(event, Event::End(_) | Event::Empty(_));
        match event {
            Event::Start(element) => started = Some(element),
            other => writer.write_event(other).ok()?,
        }
        if ends_root {
            return String::from_utf8(writer.into_inner()).ok();
        }
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart) -> Option<Self> {
        let mut all = Vec::new();
        for attribute in element.attributes() {
            let attribute = attribute.ok()?;
            let name = str::from_utf8(attribute.key.into_inner()).ok()?;
            all.push((name.into(), attribute.unescape_value().ok()?.into()));
        }
        Some(Self(all))
    }

    fn element(&self, name: &str) -> BytesStart<'static> {
        let attributes = self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        BytesStart::new(name.to_owned()).with_attributes(attributes)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| own != name);
    }

    fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.0.push((name.into(), value.into()));
    }

    fn default_to(&mut self, name: &str, value: &str) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    fn settle_encoding(&mut self) -> Cells {
        if self.get("compression") == Some("") {
            self.remove("compression");
        }
        match self.get("encoding") {
            Some("csv") => Cells::Csv,
            Some(_) => Cells::Base64,
            None => {
                self.set("encoding", "csv");
                Cells::Elements
            }
        }
    }

    /// Adds what the crate requires of an element, and Tiled does not. A count or size of 0 is taken from the image.
    fn complete(&mut self, element: &[u8]) {
        self.0.retain(|(name, value)| !(value.is_empty() && COLORS.contains(&name.as_str())));
        for (word, digit) in [("true", "1"), ("false", "0")] {
            if self.get("visible").is_some_and(|value| value.eq_ignore_ascii_case(word)) {
                self.set("visible", digit);
            }
        }
        match element {
            b"map" => self.default_to("version", "1.0"),
            b"tileset" if self.get("source").is_none() => {
                self.default_to("tilecount", "0");
                self.default_to("columns", "0");
            }
            b"image" => {
                self.default_to("source", "");
                self.default_to("width", "0");
                self.default_to("height", "0");
            }
            // Before Tiled 0.15, these were an image layer's offset.
            b"imagelayer" => {
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    if let Some(offset) = self.get(old).map(String::from) {
                        self.default_to(new, &offset);
                    }
                }
            }
            b"polygon" | b"polyline" => {
                let points = Vec::from_iter(self.get("points").unwrap_or_default().split_whitespace());
                self.set("points", &points.join(" "));
            }
            b"property" | b"item" => self.settle_type(),
            _ => {}
        }
    }

    /// A value that is not of its type stays as text, as a colour that is not set does.
    fn settle_type(&mut self) {
        let (Some(kind), Some(value)) = (self.get("type"), self.get("value")) else { return };
        let is_of_its_type = match kind {
            "bool" => {
                let is_true = value == "1" || value.eq_ignore_ascii_case("true");
                return self.set("value", if is_true { "true" } else { "false" });
            }
            "int" => value.parse::<i32>().is_ok(),
            "float" => value.parse::<f32>().is_ok(),
            "object" => value.parse::<u32>().is_ok(),
            "color" => value.parse::<tiled::Color>().is_ok(),
            other => matches!(other, "class" | "list"),
        };
        if !is_of_its_type {
            self.remove("type");
        }
    }
}
