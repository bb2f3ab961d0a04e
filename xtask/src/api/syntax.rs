//! Writes rustdoc's types and bounds as Rust. Each is `None` if it holds something that users cannot name.

use super::{Library, Names, list, text, variant};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub library: &'a Library,
    pub names: &'a Names,
    /// What stands for `Self`.
    pub own_type: &'a str,
    /// What stands for a lifetime that was left out.
    pub elided: &'a str,
}

/// What goes between an item's angle brackets, and after its `where`.
#[derive(Clone, Default)]
pub struct Generics {
    pub lifetimes: Vec<String>,
    pub others: Vec<String>,
    pub predicates: Vec<String>,
}

impl Generics {
    pub fn parameters(&self) -> String {
        angled(&[&self.lifetimes[..], &self.others].concat())
    }

    pub fn clause(&self) -> String {
        if self.predicates.is_empty() {
            String::new()
        } else {
            format!(" where {}", self.predicates.join(", "))
        }
    }
}

pub fn angled(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!("<{}>", parts.join(", ")) }
}

/// The names of the parameters that a caller may give.
pub fn arguments(generics: &Value, with_lifetimes: bool) -> Vec<String> {
    let is_given = |parameter: &&Value| match variant(&parameter["kind"]) {
        ("lifetime", _) => with_lifetimes,
        (_, kind) => kind["is_synthetic"] != true,
    };
    list(&generics["params"])
        .iter()
        .filter(is_given)
        .map(|parameter| text(&parameter["name"]).into())
        .collect()
}

impl Writer<'_> {
    pub fn name(self, id: &Value) -> Option<String> {
        let defined = self.library.defined_at(id);
        if let Some(names) = self.names.get(&defined) {
            return names.iter().min_by_key(|name| name.len()).cloned();
        }
        // Other crates define their items in private modules too.
        match defined.split("::").collect::<Vec<_>>()[..] {
            ["core" | "alloc" | "std", "io", .., name] => Some(format!("std::io::{name}")),
            ["core" | "alloc" | "std", module, .., name] => Some(format!("std::{module}::{name}")),
            ["serde_core", module, .., name] => Some(format!("serde::{module}::{name}")),
            _ => None,
        }
    }

    pub fn ty(self, ty: &Value) -> Option<String> {
        Some(match variant(ty) {
            ("generic", name) if name == "Self" => self.own_type.into(),
            ("generic" | "primitive", name) => text(name).replace("never", "!"),
            ("resolved_path", path) => self.path(path, Vec::new())?,
            ("tuple", parts) if list(parts).len() == 1 => format!("({},)", self.ty(&parts[0])?),
            ("tuple", parts) => format!("({})", self.types(list(parts).iter())?),
            ("slice", part) => format!("[{}]", self.ty(part)?),
            ("array", array) => format!("[{}; {}]", self.ty(&array["type"])?, text(&array["len"])),
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)?),
            ("dyn_trait", object) => format!("dyn {}", self.path(&object["traits"][0]["trait"], Vec::new())?),
            ("function_pointer", pointer) => {
                let inputs = list(&pointer["sig"]["inputs"]).iter().map(|input| &input[1]);
                format!("fn{}", self.call(inputs, &pointer["sig"]["output"])?)
            }
            ("borrowed_ref", to) => {
                let (lifetime, inner) = (self.lifetime(&to["lifetime"]), self.ty(&to["type"])?);
                let lifetime = if lifetime == "'_" { String::new() } else { lifetime + " " };
                let inner = if inner.contains(" + ") { format!("({inner})") } else { inner };
                format!("&{lifetime}{}{inner}", if to["is_mutable"] == true { "mut " } else { "" })
            }
            ("qualified_path", path) => {
                let (own, by) = (self.ty(&path["self_type"])?, self.path(&path["trait"], Vec::new())?);
                format!("<{own} as {by}>::{}", text(&path["name"]))
            }
            _ => return None,
        })
    }

    /// ` -> T`, or nothing.
    pub fn output(self, ty: &Value) -> Option<String> {
        if ty.is_null() { Some(String::new()) } else { Some(format!(" -> {}", self.ty(ty)?)) }
    }

    /// `more` goes after the path's own arguments.
    pub fn path(self, path: &Value, more: Vec<String>) -> Option<String> {
        let (name, (kind, args)) = (self.name(&path["id"])?, variant(&path["args"]));
        if kind == "parenthesized" {
            return Some(name + &self.call(list(&args["inputs"]).iter(), &args["output"])?);
        }
        let mut parts = Vec::new();
        for arg in list(&args["args"]) {
            parts.push(match variant(arg) {
                ("lifetime", name) => self.lifetime(name),
                ("const", constant) => text(&constant["expr"]).into(),
                (_, ty) => self.ty(ty)?,
            });
        }
        for constraint in list(&args["constraints"]) {
            let name = text(&constraint["name"]);
            parts.push(match variant(&constraint["binding"]) {
                ("equality", term) => format!("{name} = {}", self.ty(&term["type"])?),
                (_, bounds) => format!("{name}: {}", self.bounds(bounds)?),
            });
        }
        Some(name + &angled(&[parts, more].concat()))
    }

    pub fn bounds(self, bounds: &Value) -> Option<String> {
        let mut parts = Vec::new();
        for bound in list(bounds) {
            parts.push(match variant(bound) {
                ("outlives", lifetime) => self.lifetime(lifetime),
                ("use", captured) => {
                    let names: Vec<_> = list(captured).iter().map(|each| text(variant(each).1)).collect();
                    format!("use<{}>", names.join(", "))
                }
                (_, bound) => {
                    let binders: Vec<_> =
                        list(&bound["generic_params"]).iter().map(|each| text(&each["name"])).collect();
                    let binder = if binders.is_empty() {
                        String::new()
                    } else {
                        format!("for<{}> ", binders.join(", "))
                    };
                    let maybe = if bound["modifier"] == "maybe" { "?" } else { "" };
                    format!("{binder}{maybe}{}", self.path(&bound["trait"], Vec::new())?)
                }
            });
        }
        Some(parts.join(" + "))
    }

    /// `outer`, and then an item's own.
    pub fn generics(self, generics: &Value, mut outer: Generics) -> Option<Generics> {
        for parameter in list(&generics["params"]) {
            let name = text(&parameter["name"]);
            match variant(&parameter["kind"]) {
                ("lifetime", _) => outer.lifetimes.push(name.into()),
                ("const", kind) => outer.others.push(format!("const {name}: {}", self.ty(&kind["type"])?)),
                // An `impl Trait` argument is written where it stands.
                (_, kind) if kind["is_synthetic"] == true => {}
                (_, kind) if list(&kind["bounds"]).is_empty() => outer.others.push(name.into()),
                (_, kind) => outer.others.push(format!("{name}: {}", self.bounds(&kind["bounds"])?)),
            }
        }
        for predicate in list(&generics["where_predicates"]) {
            let bound = &predicate["bound_predicate"];
            outer.predicates.push(format!(
                "{}: {}",
                self.ty(&bound["type"])?,
                self.bounds(&bound["bounds"])?
            ));
        }
        Some(outer)
    }

    fn lifetime(self, name: &Value) -> String {
        if name.is_null() || name == "'_" { self.elided.into() } else { text(name).into() }
    }

    fn types<'v>(self, types: impl Iterator<Item = &'v Value>) -> Option<String> {
        Some(types.map(|ty| self.ty(ty)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// `(A, B) -> C`, whose lifetimes are its own.
    fn call<'v>(self, inputs: impl Iterator<Item = &'v Value>, output: &Value) -> Option<String> {
        let inner = Self { elided: "'_", ..self };
        Some(format!("({}){}", inner.types(inputs)?, inner.output(output)?))
    }
}
