use crate::kit::png;
use hotarubi_assets::{Asset, Decode, Files, Sheet};
use hotarubi_core::host::Load;
use hotarubi_core::vec2;
use serde_json::{Value, json};

fn frame(width: u32) -> Value {
    json!({"frame": {"x": 0, "y": 0, "w": width, "h": 4}})
}

fn read(text: &str) -> Result<Sheet, String> {
    let files = Files::default().with("絵 1/a.b.json", text).with("絵 1/a.b.png", png(8, 8, [9; 3]));
    Sheet::decode("絵 1/a.b.json", &files).map_err(|fault| fault.to_string())
}

fn tagged(tags: Value) -> Result<Sheet, String> {
    read(&json!({"frames": [frame(1), frame(2), frame(3)], "meta": {"frameTags": tags}}).to_string())
}

#[test]
fn frames_keep_the_file_s_order_however_it_was_saved() {
    let text = format!(
        "{{\"frames\": {{\n\"z 2.png\": {},\n\"z 10\": {},\n\"z 10\": {}}}}}\n",
        frame(1),
        frame(2),
        frame(3)
    );
    for text in [text.clone(), text.replace(":0", ":0.0"), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
    {
        let sheet = read(&text).unwrap();
        assert_eq!(Vec::from_iter(sheet.names()), ["z 2.png", "z 10", "z 10"]);
        assert_eq!(Vec::from_iter(sheet.frames().iter().map(|frame| frame.size().x)), [1.0, 2.0, 3.0]);
        assert_eq!(
            [sheet.frame("z 2").size(), sheet.play("", 0.25).size()],
            [vec2(1.0, 4.0), vec2(3.0, 4.0)]
        );
    }
}

#[test]
fn each_direction_plays_as_in_the_editor() {
    for (direction, repeat, shown) in [
        ("forward", None, [0, 1, 2, 0, 1, 2, 0]),
        ("reverse", None, [2, 1, 0, 2, 1, 0, 2]),
        ("pingpong", None, [0, 1, 2, 1, 0, 1, 2]),
        ("pingpong_reverse", None, [2, 1, 0, 1, 2, 1, 0]),
        ("forward", Some("1"), [0, 1, 2, 2, 2, 2, 2]),
        ("pingpong", Some("2"), [0, 1, 2, 1, 0, 0, 0]),
    ] {
        let tag = json!({"name": "go", "from": 0, "to": 2, "direction": direction, "repeat": repeat});
        let sheet =
            tagged(json!([tag, {"name": "go", "from": 1, "to": 1, "direction": "pingpong"}])).unwrap();
        assert_eq!(
            std::array::from_fn(|step| sheet.tag("go").frame_at(step as f32 * 0.1)),
            shown,
            "{direction}"
        );
        assert_eq!(sheet.tags()[1].frame_at(0.7), 1);
    }
}

#[test]
fn a_frame_lasts_its_own_duration() {
    let timed = |duration| json!({"frame": frame(1)["frame"], "duration": duration});
    let sheet = read(&json!({"frames": [timed(50), timed(300)]}).to_string()).unwrap();
    let times = [f32::NAN, -1.0, 0.049, 0.05, 0.349, 0.35];
    assert_eq!(
        (times.map(|time| sheet.tag("").frame_at(time)), sheet.tag("").seconds()),
        ([0, 0, 0, 1, 1, 0], 0.35)
    );
}

#[test]
fn packs_that_name_each_other_load_once_each() {
    let pack = |name: &str, others: [&str; 2]| {
        let meta = json!({"image": "C:\\art\\all.png", "related_multi_packs": others});
        json!({"frames": {name: frame(1)}, "animations": {name: ["c", "a"]}, "meta": meta})
            .to_string()
            .into_bytes()
    };
    let (sheet, mut fetched) = (Asset::<Sheet>::new("./x/a.json"), Vec::new());
    while let Some(path) = sheet.next_wanted() {
        let file = match &*path {
            "./x/a.json" => pack("a", ["b.json", "./a.json"]),
            "./x/b.json" => pack("b", ["a.json", "../x/c.json"]),
            "./x/c.json" => pack("c", ["a.json", "b.json"]),
            _ => png(8, 8, [0; 3]),
        };
        sheet.receive(&path, Ok(file));
        fetched.push(path);
    }
    assert_eq!(fetched, ["./x/a.json", "./x/b.json", "./x/c.json", "./x/all.png"]);
    assert_eq!(Vec::from_iter(sheet.get().tag("b").frames()), [2, 0]);
}

#[test]
fn a_sheet_that_is_wrong_says_how() {
    let tag = |to, repeat| tagged(json!([{"name": "go", "from": 0, "to": to, "repeat": repeat}]));
    for (result, cause) in [
        (read(&json!({"frames": {"big": frame(9)}}).to_string()), "frame \"big\" is not within 絵 1/a.b.png"),
        (
            read(&json!({"textures": vec![json!({"image": "no.png", "frames": [frame(1)]}); 2]}).to_string()),
            "needs 絵 1/no.png: it is not there",
        ),
        (
            read(&json!({"frames": [frame(1)], "animations": {"go": ["x"]}}).to_string()),
            "shows \"x\", which it does not have",
        ),
        (read(r#"{"frames": [{"x": 1}]}"#), "not a sprite sheet: missing field `frame` at line 1"),
        (read(r#"{"frames": [{"frame": {"x": 0.5}}]}"#), "out of range or not whole at line 1"),
        (read(r#"{"name": "other"}"#), "it has no frames"),
        (read(r#"{"frames": [{"fra"#), "it is cut off"),
        (read("<!DOCTYPE html>"), "it is an HTML page"),
        (tag(3, 0), "tag \"go\" runs from frame 0 to 3, and it has 3 frames"),
        (tag(2, u64::MAX), "more than 1,000,000 frames"),
    ] {
        let message = result.unwrap_err();
        assert!(message.starts_with("絵 1/a.b.json: ") && message.contains(cause), "{message}");
    }
}

#[test]
#[should_panic(expected = "no tag \"Go\". It has [\"go\"]")]
fn a_wrong_name_lists_the_right_ones() {
    tagged(json!([{"name": "go", "from": 0, "to": 2}])).unwrap().tag("Go");
}
