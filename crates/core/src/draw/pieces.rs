//! Cuts text into the pieces that are drawn whole, and puts a line's pieces in reading order.
//!
//! A piece is a character with its marks or, in scripts whose letters join or reorder, a word: the font or
//! the system's text engine shapes those.

use crate::art::Piece;

/// A word of a shaped script is cut after this many bytes, for scripts that are written without spaces.
const LONGEST_WORD: usize = 72;

/// Arabic's own digits run from left to right, as any others do.
fn is_digit(letter: char) -> bool {
    matches!(letter, '0'..='9' | '\u{660}'..='\u{66c}' | '\u{6f0}'..='\u{6f9}')
}

fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !is_digit(letter)
}

/// Right-to-left and Indic scripts, Thai and its neighbours, Hangul in jamo, Khmer, Mongolian, and flags.
fn is_shaped(letter: char) -> bool {
    is_right_to_left(letter)
        || matches!(letter, '\u{900}'..='\u{109f}' | '\u{1100}'..='\u{11ff}' | '\u{1700}'..='\u{1cff}')
        || matches!(letter, '\u{a800}'..='\u{abff}' | '\u{1f1e6}'..='\u{1f1ff}')
}

/// Accents, voicing marks, joiners, variation selectors and skin tones.
fn is_mark(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{1dc0}'..='\u{1dff}' | '\u{200c}' | '\u{200d}' | '\u{20d0}'..='\u{20ff}')
        || matches!(letter, '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0000}'..)
}

/// None has a width yet.
pub fn split(text: &str) -> impl Iterator<Item = Piece> {
    let mut letters = text.char_indices().filter(|(_, letter)| *letter != '\r').peekable();
    std::iter::from_fn(move || {
        let (start, first) = letters.next()?;
        let (mut end, mut last) = (start + first.len_utf8(), first);
        let joins = |last: char, next: char| {
            is_mark(next) || last == '\u{200d}' || (is_shaped(first) && is_shaped(next))
        };
        while let Some((at, next)) =
            letters.next_if(|&(at, next)| at - start < LONGEST_WORD && joins(last, next))
        {
            (end, last) = (at + next.len_utf8(), next);
        }
        Some(Piece {
            bytes: start..end,
            first,
            is_right_to_left: is_right_to_left(first),
            is_flipped: false,
            advance: 0.0,
            glyphs: None,
        })
    })
}

/// Whether a line may end between two pieces. Japanese closing marks and small kana never start one.
pub fn can_break(before: char, after: char) -> bool {
    let is_wide = |letter| letter >= '\u{2e80}' && !is_shaped(letter);
    let clings = " ,.!?:;)、。，．！？：；）」』】ー…・ぁぃぅぇぉっゃゅょァィゥェォッャュョ".contains(after)
        || "(（「『【".contains(before);
    !clings && (before == ' ' || is_wide(before) || is_wide(after) || (is_shaped(before) && is_shaped(after)))
}

/// Whether a piece runs from right to left, unless it is one that follows its neighbours.
fn direction(piece: &Piece) -> Option<bool> {
    (piece.is_right_to_left || piece.first.is_alphanumeric()).then_some(piece.is_right_to_left)
}

/// A text's direction is that of its first letter.
pub fn runs_right_to_left(text: &[Piece]) -> bool {
    text.iter().filter(|piece| !is_digit(piece.first)).find_map(direction) == Some(true)
}

/// Puts a line in left-to-right order. `base` is whether its text runs the other way.
pub fn order(line: &mut [Piece], base: bool) {
    for piece in &mut *line {
        piece.is_flipped = base && "()[]{}<>«»".contains(piece.first);
    }
    let mut rest = &mut *line;
    // Each stretch that runs against the line is reversed, from its first letter to its last.
    while let Some(start) = rest.iter().position(|piece| direction(piece) == Some(!base)) {
        let stretch = rest[start..].iter().take_while(|piece| direction(piece) != Some(base)).count();
        let length =
            rest[start..start + stretch].iter().rposition(|piece| direction(piece).is_some()).unwrap_or(0)
                + 1;
        rest[start..start + length].reverse();
        rest[start..start + length].iter_mut().for_each(|piece| piece.is_flipped = false);
        rest = &mut rest[start + length..];
    }
    if base {
        line.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visual(text: &str) -> Vec<&str> {
        let mut line: Vec<_> = split(text).collect();
        let base = runs_right_to_left(&line);
        order(&mut line, base);
        line.into_iter().map(|piece| &text[piece.bytes]).collect()
    }

    #[test]
    fn marks_stay_with_their_letter_and_shaped_words_stay_whole() {
        assert_eq!(visual("e\u{301}ハ\u{309a}\r\nनमस्ते"), ["e\u{301}", "ハ\u{309a}", "\n", "नमस्ते"]);
    }

    #[test]
    fn right_to_left_words_swap_and_numbers_do_not() {
        assert_eq!(visual("a שלום עולם b"), ["a", " ", "עולם", " ", "שלום", " ", "b"]);
        assert_eq!(visual("שלום 12"), ["1", "2", " ", "שלום"]);
        assert_eq!(visual("12 عملة"), ["عملة", " ", "1", "2"]);
        assert_eq!(visual("عملة ١٢"), ["١", "٢", " ", "عملة"]);
    }

    #[test]
    fn a_line_never_starts_with_a_full_stop() {
        assert!(can_break('あ', 'い') && can_break(' ', 'a'));
        assert!(!can_break('あ', '。') && !can_break('a', 'b') && !can_break('「', 'あ'));
    }
}
