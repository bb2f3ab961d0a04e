//! Which frames of a file are a tag's. Aseprite's tags count the frames of the drawing, and an export may hold only
//! some: those that are not empty, or those of one tag. Their names then tell which they are.

use super::file::Tag;

pub struct Source<'a> {
    names: &'a [String],
    numbering: Numbering,
}

enum Numbering {
    /// Each frame is there, in its own place.
    Whole,
    /// The drawing's number for each of the first frames, as in `hero 3.aseprite`.
    Numbers(Vec<usize>),
    /// Each names its tag, as in `hero #run 0.aseprite`.
    Tags,
}

impl<'a> Source<'a> {
    pub fn whole(names: &'a [String]) -> Self {
        Self { names, numbering: Numbering::Whole }
    }

    pub fn of_aseprite(names: &'a [String], tags: &[Tag]) -> Self {
        let is_displaced = |tag: &Tag| {
            let named = named_for(tag, names);
            named.iter().any(|place| !(tag.from..=tag.to).contains(place))
        };
        let numbers = leading_numbers(names);
        let first = numbers.first().copied().unwrap_or(0);
        let last_tagged = tags.iter().map(|tag| tag.to).max().unwrap_or(0);
        let has_gaps = numbers.last().is_some_and(|last| last - first >= numbers.len());
        // Names may also be made to count from 1, or from anywhere.
        let is_only_renumbered =
            first == 0 || (last_tagged < names.len() && (first == 1 || last_tagged < first));
        let numbering = if names.iter().any(|name| name.contains(" #")) && tags.iter().any(is_displaced) {
            Numbering::Tags
        } else if has_gaps || !is_only_renumbered {
            Numbering::Numbers(numbers)
        } else {
            Numbering::Whole
        };
        Self { names, numbering }
    }

    /// Their places in the file. There are none if the export left them all out.
    pub fn frames_of(&self, tag: &Tag) -> Result<Vec<usize>, String> {
        let Tag { name, from, to, .. } = tag;
        match &self.numbering {
            Numbering::Tags => Ok(named_for(tag, self.names)),
            Numbering::Numbers(numbers) => {
                let [start, end] =
                    [*from, to.saturating_add(1)].map(|bound| numbers.partition_point(|&n| n < bound));
                Ok((start..end).collect())
            }
            Numbering::Whole if from <= to && *to < self.names.len() => Ok((*from..=*to).collect()),
            // The drawing's last frames were empty, or it was exported by its first tag.
            Numbering::Whole if from <= to && leading_numbers(self.names).len() == self.names.len() => {
                Ok((*from..self.names.len()).collect())
            }
            Numbering::Whole => Err(format!(
                "its tag {name:?} runs from frame {from} to {to}, and it has {} frames: export all of them",
                self.names.len()
            )),
        }
    }
}

fn named_for(tag: &Tag, names: &[String]) -> Vec<usize> {
    let mark = format!(" #{}", tag.name);
    (0..names.len())
        .filter(|&place| split(&names[place]).is_some_and(|(title, _)| title.ends_with(&mark)))
        .collect()
}

/// The title and the number in a name such as `hero 3.aseprite`, or just `3`.
fn split(name: &str) -> Option<(&str, usize)> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (title, number) = stem.rsplit_once(' ').unwrap_or(("", stem));
    Some((title, number.parse().ok()?))
}

/// The numbers of the first frames, for as long as they go up. With split layers, that is one layer.
fn leading_numbers(names: &[String]) -> Vec<usize> {
    let mut numbers: Vec<usize> = Vec::new();
    for (_, number) in names.iter().map_while(|name| split(name)) {
        if numbers.last().is_some_and(|&last| number <= last) {
            break;
        }
        numbers.push(number);
    }
    numbers
}
