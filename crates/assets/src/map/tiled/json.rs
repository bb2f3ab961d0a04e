//! Tiled's JSON, rewritten as its XML, so that both forms take one road and give one map.

use crate::json::{Members, parse_map};
use quick_xml::escape::escape;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

pub const MAX_DEPTH: usize = 32;

/// A map, a tileset or a template.
pub fn as_xml(bytes: &[u8]) -> Result<String, String> {
    let (root, mut xml) = (Node(parse_map(bytes, "a file of Tiled's")?), Xml::default());
    if root.has("layers") && (root.has("tilewidth") || root.has("orientation")) {
        xml.map(&root)?;
    } else if root.has("object") {
        xml.template(&root)?;
    } else if root.has("tilewidth") {
        xml.tileset(&root)?;
    } else {
        return Err("its JSON is not a map, tileset or template of Tiled's".into());
    }
    Ok(xml.text)
}

/// An object, whose members are parsed as they are asked for.
#[derive(Default)]
struct Node<'a>(Members<'a>);

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue, key: &str) -> Result<T, String> {
    serde_json::from_str(value.get())
        .map_err(|_| format!("a value for {key:?} in it is not as Tiled writes one"))
}

/// A string's text, or a number or truth as it is written. A script may have written 1 as 1.0.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get().as_bytes()[0] {
        b'{' | b'[' | b'n' => None,
        b'"' => serde_json::from_str(value.get()).ok(),
        _ => Some(value.get().strip_suffix(".0").unwrap_or(value.get()).into()),
    }
}

impl<'a> Node<'a> {
    fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.get(key).copied().filter(|value| value.get() != "null")
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn text(&self, key: &str) -> Option<String> {
        scalar(self.get(key)?)
    }

    fn is_keyed(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.get().starts_with('{'))
    }

    /// It is empty if there is none.
    fn child(&self, key: &str) -> Result<Self, String> {
        self.get(key).map_or(Ok(Self::default()), |value| parse(value, key).map(Self))
    }

    fn list(&self, key: &str) -> Result<Vec<&'a RawValue>, String> {
        self.get(key).map_or(Ok(Vec::new()), |value| parse(value, key))
    }

    /// Its plain members, but for those that are `left` out.
    fn attributes(&self, left: &[&str]) -> Vec<(String, String)> {
        let mut attributes = Vec::new();
        for (key, &value) in &self.0 {
            let is_named = !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_lowercase());
            // What an object leaves out comes from its template, so there an empty text counts.
            let is_unset = value.get() == "\"\"" && !self.has("template");
            let text = match value.get() {
                "true" => Some("1".into()),
                "false" => Some("0".into()),
                _ if is_named && !is_unset && !left.contains(&&**key) => scalar(value),
                _ => None,
            };
            attributes.extend(text.filter(|_| is_named).map(|text| (key.clone(), text)));
        }
        attributes
    }

    /// Members as attributes, each pair being a key and its name in XML.
    fn renamed(&self, names: &[(&str, &str)]) -> Vec<(String, String)> {
        names.iter().filter_map(|&(key, name)| Some((name.into(), self.text(key)?))).collect()
    }
}

#[derive(Default)]
struct Xml {
    text: String,
    depth: usize,
    is_infinite: bool,
}

type Written = Result<(), String>;

impl Xml {
    fn element(
        &mut self,
        name: &str,
        attributes: &[(String, String)],
        within: &mut dyn FnMut(&mut Self) -> Written,
    ) -> Written {
        if self.depth == MAX_DEPTH {
            return Err("it is nested over 32 deep".into());
        }
        self.text.extend(["<", name]);
        for (key, value) in attributes {
            self.text.extend([" ", key, "=\"", &escape(value), "\""]);
        }
        self.text.push('>');
        self.depth += 1;
        within(self)?;
        self.depth -= 1;
        self.text.extend(["</", name, ">"]);
        Ok(())
    }

    fn leaf(&mut self, name: &str, attributes: &[(String, String)]) -> Written {
        self.element(name, attributes, &mut |_| Ok(()))
    }

    fn each(
        &mut self,
        node: &Node,
        key: &str,
        write: &mut dyn FnMut(&mut Self, &Node) -> Written,
    ) -> Written {
        node.list(key)?.into_iter().try_for_each(|item| write(self, &Node(parse(item, key)?)))
    }

    fn map(&mut self, map: &Node) -> Written {
        self.is_infinite = matches!(map.text("infinite").as_deref(), Some("true" | "1"));
        self.element("map", &map.attributes(&["type"]), &mut |xml| {
            xml.properties(map)?;
            xml.each(map, "tilesets", &mut Self::tileset)?;
            xml.each(map, "layers", &mut Self::layer)
        })
    }

    fn template(&mut self, template: &Node) -> Written {
        self.element("template", &[], &mut |xml| {
            if template.has("tileset") {
                xml.tileset(&template.child("tileset")?)?;
            }
            xml.object(&template.child("object")?)
        })
    }

    fn tileset(&mut self, set: &Node) -> Written {
        self.element("tileset", &set.attributes(&["type", "image"]), &mut |xml| {
            if set.has("tileoffset") {
                xml.leaf("tileoffset", &set.child("tileoffset")?.attributes(&[]))?;
            }
            xml.image(set)?;
            if set.is_keyed("tiles") || set.has("tileproperties") {
                xml.old_tiles(set)
            } else {
                xml.each(set, "tiles", &mut |xml, tile| xml.tile(tile, tile.attributes(&["image"])))
            }
        })
    }

    /// Before Tiled 1.2, tiles were keyed by their numbers, and their properties stood apart.
    fn old_tiles(&mut self, set: &Node) -> Written {
        let mut tiles: BTreeMap<String, Node> = BTreeMap::new();
        for (id, tile) in set.child("tiles")?.0 {
            tiles.insert(id, Node(parse(tile, "tiles")?));
        }
        for (key, within) in [("tileproperties", "properties"), ("tilepropertytypes", "propertytypes")] {
            for (id, value) in set.child(key)?.0 {
                tiles.entry(id).or_default().0.insert(within.into(), value);
            }
        }
        tiles.into_iter().try_for_each(|(id, tile)| {
            self.tile(&tile, [tile.attributes(&["image", "id"]), vec![("id".into(), id)]].concat())
        })
    }

    fn tile(&mut self, tile: &Node, attributes: Vec<(String, String)>) -> Written {
        self.element("tile", &attributes, &mut |xml| {
            xml.properties(tile)?;
            xml.image(tile)?;
            if tile.has("animation") {
                xml.element("animation", &[], &mut |xml| {
                    xml.each(tile, "animation", &mut |xml, frame| xml.leaf("frame", &frame.attributes(&[])))
                })?;
            }
            Ok(())
        })
    }

    fn image(&mut self, owner: &Node) -> Written {
        let names = [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ];
        if owner.has("image") { self.leaf("image", &owner.renamed(&names)) } else { Ok(()) }
    }

    fn layer(&mut self, layer: &Node) -> Written {
        let kind = layer.text("type").unwrap_or_default();
        let name = match &*kind {
            "tilelayer" => "layer",
            "objectgroup" | "imagelayer" | "group" => &kind,
            _ => return Err(format!("a layer of it has the unknown type {kind:?}")),
        };
        self.element(name, &layer.attributes(&["type", "data", "image"]), &mut |xml| {
            xml.properties(layer)?;
            match name {
                "layer" => xml.cells(layer),
                "objectgroup" => xml.each(layer, "objects", &mut Self::object),
                "imagelayer" => xml.image(layer),
                _ => xml.each(layer, "layers", &mut Self::layer),
            }
        })
    }

    fn cells(&mut self, layer: &Node) -> Written {
        let encoding = match layer.text("encoding").as_deref() {
            Some("base64") => layer.renamed(&[("encoding", "encoding"), ("compression", "compression")]),
            _ => vec![("encoding".into(), "csv".into())],
        };
        self.element("data", &encoding, &mut |xml| {
            if xml.is_infinite && layer.has("data") {
                let place = [("x", "x"), ("y", "y"), ("width", "width"), ("height", "height")];
                return xml.element("chunk", &layer.renamed(&place), &mut |xml| xml.data(layer));
            }
            xml.data(layer)?;
            xml.each(layer, "chunks", &mut |xml, chunk| {
                xml.element("chunk", &chunk.attributes(&["data"]), &mut |xml| xml.data(chunk))
            })
        })
    }

    /// A script may have written a cell as 1.0, or one that is flipped as a negative number.
    fn data(&mut self, owner: &Node) -> Written {
        let Some(data) = owner.get("data") else { return Ok(()) };
        if let Some(text) = scalar(data) {
            self.text.push_str(&escape(&text));
            return Ok(());
        }
        for cell in parse::<Vec<f64>>(data, "data")? {
            self.text.extend([&(cell as i64 as u32).to_string(), ","]);
        }
        Ok(())
    }

    fn object(&mut self, object: &Node) -> Written {
        self.element("object", &object.attributes(&[]), &mut |xml| {
            xml.properties(object)?;
            for shape in ["ellipse", "capsule", "point"] {
                if object.text(shape).as_deref() == Some("true") {
                    xml.leaf(shape, &[])?;
                }
            }
            for shape in ["polygon", "polyline"].into_iter().filter(|shape| object.has(shape)) {
                let mut points = String::new();
                xml.each(object, shape, &mut |_, point| {
                    let [x, y] = ["x", "y"].map(|axis| point.text(axis).unwrap_or_default());
                    points.extend([&x, ",", &y, " "]);
                    Ok(())
                })?;
                xml.leaf(shape, &[("points".into(), points)])?;
            }
            if object.is_keyed("text") {
                let words = object.child("text")?.text("text").unwrap_or_default();
                xml.element("text", &[], &mut |xml| {
                    xml.text.push_str(&escape(&words));
                    Ok(())
                })?;
            }
            Ok(())
        })
    }

    fn properties(&mut self, owner: &Node) -> Written {
        // Before Tiled 1.2, they were keyed by name, and their types stood apart.
        if owner.is_keyed("properties") {
            return self.members(&owner.child("properties")?, &owner.child("propertytypes")?);
        }
        if !owner.has("properties") {
            return Ok(());
        }
        self.element("properties", &[], &mut |xml| {
            xml.each(owner, "properties", &mut |xml, one| {
                xml.value("property", one.text("name"), one.text("type"), one.get("value"))
            })
        })
    }

    fn members(&mut self, members: &Node, types: &Node) -> Written {
        self.element("properties", &[], &mut |xml| {
            members.0.iter().try_for_each(|(name, &value)| {
                xml.value("property", Some(name.clone()), types.text(name), Some(value))
            })
        })
    }

    /// A class's members have no type in the file, and get that of their value.
    fn value(
        &mut self,
        element: &str,
        name: Option<String>,
        kind: Option<String>,
        value: Option<&RawValue>,
    ) -> Written {
        let text = value.map_or("\"\"", RawValue::get);
        let kind = match (text.as_bytes()[0], kind.as_deref()) {
            (b'{', _) => "class",
            (b'[', _) => "list",
            (_, Some(kind)) if !matches!(kind, "class" | "list") => kind,
            (b'-' | b'0'..=b'9', _) if text.contains(['.', 'e', 'E']) => "float",
            _ => "string",
        };
        let mut attributes = vec![("name".into(), name.unwrap_or_default()), ("type".into(), kind.into())];
        match (kind, value) {
            ("class", Some(value)) => self.element(element, &attributes, &mut |xml| {
                xml.members(&Node(parse(value, "value")?), &Node::default())
            }),
            ("list", Some(value)) => self.element(element, &attributes, &mut |xml| {
                parse::<Vec<&RawValue>>(value, "value")?.into_iter().try_for_each(|item| {
                    let item = Node(parse(item, "value")?);
                    xml.value("item", None, item.text("type"), item.get("value"))
                })
            }),
            _ => {
                attributes.push(("value".into(), value.and_then(scalar).unwrap_or_default()));
                self.leaf(element, &attributes)
            }
        }
    }
}
