//! Real hands, and the files that they come in.

use crate::samples::{load, parse};
use hotarubi_gesture::Recognizer;
use hotarubi_test_support::data;
use std::collections::BTreeSet;

/// The matcher's settings were chosen on these writers' gestures, and on no others'.
const TUNED_ON: [&str; 5] = ["mmg-10", "mmg-28", "mmg-61", "mmg-73", "mmg-94"];

#[test]
fn writers_outside_the_templates_are_read() {
    let (Some(templates), Some(samples)) = (data("strokes/mmg-templates.jsonl"), data("strokes/mmg.jsonl"))
    else {
        return;
    };
    let (templates, samples) = (load(templates.as_ref()).unwrap(), load(samples.as_ref()).unwrap());
    let mut tallies = [[0; 3]; 2];
    for writer in samples.iter().map(|sample| &sample.writer[..]).collect::<BTreeSet<_>>() {
        let mut recognizer = Recognizer::new();
        for template in templates.iter().filter(|template| template.writer != writer) {
            recognizer.add(&template.label, &template.strokes).unwrap();
        }
        assert_eq!(recognizer.templates(), 288);
        let [all, right, refused] = &mut tallies[usize::from(!TUNED_ON.contains(&writer))];
        for sample in samples.iter().filter(|sample| sample.writer == writer) {
            let reading = recognizer.read(&sample.strokes);
            *all += 1;
            *right += u32::from(reading.matches().next().is_some_and(|best| **best.label == sample.label));
            *refused += u32::from(reading.best().is_err());
        }
    }
    for (name, [all, right, refused]) in ["tuned on", "held out"].into_iter().zip(tallies) {
        println!("{name}: {right} of {all} right, {refused} unreadable");
        assert!(all > 2000 && 1000 * right >= 985 * all && 50 * refused <= all);
    }
}

#[test]
fn a_file_as_editors_and_scripts_save_it_is_read() {
    let text = "\u{feff}{\"label\":\"NaN\",\"strokes\":[[[1,2,99]]]}\r\n \r\n{\"strokes\":[[[NaN,null],[-Infinity,1e300]]]}";
    let samples = parse(text).unwrap();
    assert_eq!((samples[0].label.as_deref(), &samples[0].strokes), (Some("NaN"), &vec![vec![[1.0, 2.0]]]));
    assert_eq!(samples[1].line, 3);
    assert!(samples[1].strokes[0].as_flattened().iter().all(|figure| !figure.is_finite()));
}

#[test]
fn a_bad_line_is_named() {
    for (bad, cause) in
        [("{}", "strokes"), ("{\"strokes\":[[[1]]]}", "an x and a y"), ("{\"strokes\":[", "EOF")]
    {
        let why = parse(&format!("\n{bad}")).err().unwrap();
        assert!(why.starts_with("line 2: ") && why.contains(cause), "{why}");
    }
}
