//! Makes JavaScript smaller to download, with no parser.

use std::collections::HashMap;

/// Drops indentation, and the lines that hold only a comment. No string in `source` may span lines.
pub(crate) fn stripped(source: &str) -> String {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        if !is_in_comment && !line.starts_with("/*") {
            return !line.is_empty() && !line.starts_with("//");
        }
        is_in_comment = !line.contains("*/");
        // One with code after it stays whole.
        line.starts_with("/*") && line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty())
    };
    source.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

/// Replaces each whole word that is a key of `names`.
pub(crate) fn renamed(source: &str, names: &HashMap<String, String>) -> String {
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let pieces = source.split_inclusive(is_gap).flat_map(|piece| {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        [names.get(word).map_or(word, String::as_str), gap]
    });
    pieces.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_of_comment_are_dropped() {
        let source = "// a\n/**\n * b\n */\nif (c) {\n  /** d */\n\n  /** e */ (f).g(\"//h\");\n}\n";
        assert_eq!(stripped(source), "if (c) {\n/** e */ (f).g(\"//h\");\n}\n");
    }

    #[test]
    fn only_whole_words_are_renamed() {
        let names = HashMap::from([("long".into(), "a".into())]);
        assert_eq!(renamed("long: é.long(long_er) long", &names), "a: é.a(long_er) a");
    }
}
