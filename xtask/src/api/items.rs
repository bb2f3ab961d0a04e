//! For each public item, a line of Rust that compiles only while the item keeps its promise.

use super::syntax::{Generics, Writer, angled, arguments};
use super::{Library, Names, list, text, variant};
use serde_json::Value;

/// Of those that the compiler implements by itself, the ones that programs lean on.
const AUTOMATIC_TRAITS: [&str; 2] = ["std::marker::Send", "std::marker::Sync"];
/// These have a hidden method, so users cannot implement them.
const SEALED_TRAITS: [&str; 1] = ["hotarubi::Animated"];

/// In order, and each in a scope of its own.
pub fn uses(library: &Library, names: &Names) -> Vec<String> {
    let writer = Writer { library, names, own_type: "Self", elided: "'_" };
    let mut lines = Lines::default();
    for item in library.0["index"].as_object().into_iter().flat_map(|index| index.values()) {
        let (kind, inner) = variant(&item["inner"]);
        if item["crate_id"] != 0 {
            continue;
        }
        if kind == "impl" {
            implementation(writer, inner, &mut lines);
        }
        let Some(path) = writer.name(&item["id"]) else { continue };
        match kind {
            "function" | "constant" => lines.add(&path, member(writer, item, &path, Generics::default())),
            "struct" | "enum" => lines.add(&path, shape(writer, item, &path)),
            "trait" if !SEALED_TRAITS.contains(&path.as_str()) => {
                lines.add(&path, implementers(writer, inner, &path))
            }
            _ => {}
        }
    }
    lines.0.sort();
    lines.0.into_iter().map(|line| line.1).collect()
}

/// Each with the path that it is sorted by.
#[derive(Default)]
struct Lines(Vec<(String, String)>);

impl Lines {
    fn add(&mut self, path: &str, code: Option<String>) {
        let line = match code {
            Some(code) => format!("const _: () = {{ {code} }};"),
            None => format!("// {path} names something hidden, so only the release's games check it."),
        };
        self.0.push((path.into(), line));
    }
}

fn implementation(writer: Writer, block: &Value, lines: &mut Lines) -> Option<()> {
    if !block["blanket_impl"].is_null() || block["is_negative"] == true {
        return None;
    }
    let own_type = Writer { elided: "'own", ..writer }.ty(&block["for"])?;
    let writer = Writer { own_type: &own_type, ..writer };
    let mut generics = writer.generics(&block["generics"], Generics::default())?;
    if block["is_synthetic"] == true {
        // rustdoc leaves out the bounds that the type itself asks for.
        let definition = variant(&writer.library.item(&block["for"]["resolved_path"]["id"])["inner"]).1;
        generics.others = writer.generics(&definition["generics"], Generics::default())?.others;
    }
    if own_type.contains("'own") {
        generics.lifetimes.push("'own".into());
    }
    let members = list(&block["items"]).iter().map(|id| writer.library.item(id));
    if block["trait"].is_null() {
        for item in members {
            let path = format!("<{own_type}>::{}", text(&item["name"]));
            lines.add(&path, member(writer, item, &path, generics.clone()));
        }
        return Some(());
    }

    let name = writer.name(&block["trait"]["id"])?;
    let is_unstable = name.ends_with("StructuralPartialEq") || name.ends_with("TrivialClone");
    if is_unstable || block["is_synthetic"] == true && !AUTOMATIC_TRAITS.contains(&name.as_str()) {
        return None;
    }
    let mut associated = Vec::new();
    for item in members.filter(|item| item["inner"]["assoc_type"].is_object()) {
        associated.push(format!(
            "{} = {}",
            text(&item["name"]),
            writer.ty(&item["inner"]["assoc_type"]["type"])?
        ));
    }
    let (bound, parameters, clause) =
        (writer.path(&block["trait"], associated)?, generics.parameters(), generics.clause());
    let code =
        format!("fn f{parameters}(it: Box<{own_type}>) -> Box<impl {bound} + ?Sized>{clause} {{ it }}");
    lines.add(&format!("<{own_type}>"), Some(code));
    Some(())
}

/// A function that calls a function with its own arguments, or gives a constant.
fn member(writer: Writer, item: &Value, path: &str, outer: Generics) -> Option<String> {
    let (kind, inner) = variant(&item["inner"]);
    if kind != "function" {
        let ty = Writer { elided: "'static", ..writer }.ty(&inner["type"])?;
        return Some(format!("const fn f{}() -> {ty}{} {{ {path} }}", outer.parameters(), outer.clause()));
    }
    let mut generics = writer.generics(&inner["generics"], outer)?;
    let (mut inputs, mut passed, mut returned) = (Vec::new(), Vec::new(), writer);
    for (place, input) in list(&inner["sig"]["inputs"]).iter().enumerate() {
        // What a method returns borrows from `self`, which a free function has to spell out.
        let borrows_self = input[0] == "self" && input[1]["borrowed_ref"].is_object();
        if borrows_self && input[1]["borrowed_ref"]["lifetime"].is_null() {
            generics.lifetimes.push("'this".into());
            returned.elided = "'this";
        } else if borrows_self {
            returned.elided = text(&input[1]["borrowed_ref"]["lifetime"]);
        }
        inputs.push(format!("a{place}: {}", if borrows_self { returned } else { writer }.ty(&input[1])?));
        passed.push(format!("a{place}"));
    }
    let given = angled(&arguments(&inner["generics"], false));
    Some(format!(
        "{}fn f{}({}){}{} {{ {path}{}{given}({}) }}",
        if inner["header"]["is_const"] == true { "const " } else { "" },
        generics.parameters(),
        inputs.join(", "),
        returned.output(&inner["sig"]["output"])?,
        generics.clause(),
        if given.is_empty() { "" } else { "::" },
        passed.join(", "),
    ))
}

/// A function that takes a struct or an enum apart, as far as users may.
fn shape(writer: Writer, item: &Value, path: &str) -> Option<String> {
    let (kind, inner) = variant(&item["inner"]);
    let own_type = format!("{path}{}", angled(&arguments(&inner["generics"], true)));
    let writer = Writer { own_type: &own_type, ..writer };
    let mut arms = Vec::new();
    if kind == "struct" {
        arms.push(arm(writer, item, path)?);
    }
    for case in list(&inner["variants"]).iter().map(|id| writer.library.item(id)) {
        arms.push(arm(writer, case, &format!("{path}::{}", text(&case["name"])))?);
    }
    if kind == "enum" && (may_grow(item) || inner["has_stripped_variants"] == true) {
        arms.push("_ => {}".into());
    }
    let generics = writer.generics(&inner["generics"], Generics::default())?;
    let (parameters, clause) = (generics.parameters(), generics.clause());
    Some(format!("fn f{parameters}(it: &{own_type}){clause} {{ match it {{ {} }} }}", arms.join(" ")))
}

fn arm(writer: Writer, item: &Value, path: &str) -> Option<String> {
    let (kind, body) = variant(&variant(&item["inner"]).1["kind"]);
    let fields = list(if kind == "tuple" { body } else { &body["fields"] });
    let (mut pattern, mut checks) = (String::new(), String::new());
    for (place, id) in fields.iter().enumerate().filter(|(_, id)| !id.is_null()) {
        let field = writer.library.item(id);
        pattern += &format!("{}: a{place}, ", text(&field["name"]));
        checks += &format!("let _: &{} = a{place}; ", writer.ty(&field["inner"]["struct_field"])?);
    }
    if may_grow(item) || body["has_stripped_fields"] == true || fields.contains(&Value::Null) {
        pattern += ".. ";
    }
    Some(format!("{path} {{ {pattern}}} => {{ {checks}}}"))
}

fn may_grow(item: &Value) -> bool {
    list(&item["attrs"]).iter().any(|attribute| attribute == "non_exhaustive")
}

/// Two types that implement a trait: one with the least that it asks for, and one with all that it offers.
fn implementers(writer: Writer, offered: &Value, path: &str) -> Option<String> {
    let (mut least, mut all) = (String::new(), String::new());
    for item in list(&offered["items"]).iter().map(|id| writer.library.item(id)) {
        let (name, (kind, inner)) = (text(&item["name"]), variant(&item["inner"]));
        let (code, is_required) = match kind {
            "assoc_const" => (
                format!("const {name}: {} = panic!(); ", writer.ty(&inner["type"])?),
                inner["value"].is_null(),
            ),
            "assoc_type" => (format!("type {name} = <B as {path}>::{name}; "), true),
            _ => (method(writer, name, inner)?, inner["has_body"] == false),
        };
        all += &code;
        if is_required {
            least += &code;
        }
    }
    let bounds = writer.bounds(&offered["bounds"])?;
    let implementer = |name, body| {
        format!("struct {name}<B>(B); impl<B: {path}> {path} for {name}<B> where Self: {bounds} {{ {body}}}")
    };
    Some(format!("{} {}", implementer("Least", least), implementer("All", all)))
}

fn method(writer: Writer, name: &str, function: &Value) -> Option<String> {
    let mut inputs = Vec::new();
    for input in list(&function["sig"]["inputs"]) {
        inputs.push(format!("{}: {}", if input[0] == "self" { "self" } else { "_" }, writer.ty(&input[1])?));
    }
    let generics = writer.generics(&function["generics"], Generics::default())?;
    let (parameters, output) = (generics.parameters(), writer.output(&function["sig"]["output"])?);
    Some(format!("fn {name}{parameters}({}){output}{} {{ panic!() }} ", inputs.join(", "), generics.clause()))
}
