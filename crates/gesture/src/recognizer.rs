//! A set of templates, and the search for the nearest.

use crate::cloud::Cloud;
use crate::strokes::Strokes;
use crate::{Distortion, Reading, Unreadable};

/// Templates under labels of type `L`. A label may have any number of them, and more hands' make it surer.
#[derive(Clone, Debug)]
pub struct Recognizer<L> {
    labels: Vec<(L, Vec<Cloud>)>,
    reach: f32,
    margin: f32,
}

impl<L: PartialEq> Default for Recognizer<L> {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: PartialEq> Recognizer<L> {
    /// One with no templates yet.
    pub const fn new() -> Self {
        Self { labels: Vec::new(), reach: 0.35, margin: 0.01 }
    }

    /// A gesture further than this from every template is unreadable. It is 0.35 unless set.
    #[must_use]
    pub fn reach(self, distance: f32) -> Self {
        Self { reach: distance, ..self }
    }

    /// A gesture whose best label leads by less than this is unreadable. It is 0.01 unless set.
    #[must_use]
    pub fn margin(self, distance: f32) -> Self {
        Self { margin: distance, ..self }
    }

    /// How many templates it has, under all its labels.
    pub fn templates(&self) -> usize {
        self.labels.iter().map(|(_, clouds)| clouds.len()).sum()
    }

    /// Adds a template, unless it has [no shape](Unreadable::NoShape).
    pub fn add<'s, S: AsRef<[[f32; 2]]> + ?Sized + 's>(
        &mut self,
        label: L,
        strokes: impl IntoIterator<Item = &'s S>,
    ) -> Result<(), Unreadable> {
        let cloud = Cloud::new(&Strokes::new(strokes)).ok_or(Unreadable::NoShape)?;
        match self.labels.iter_mut().find(|(known, _)| *known == label) {
            Some((_, clouds)) => clouds.push(cloud),
            None => self.labels.push((label, vec![cloud])),
        }
        Ok(())
    }

    /// Adds a template, and one more for each of the `variants` of it.
    pub fn add_with_variants<S: AsRef<[[f32; 2]]>>(
        &mut self,
        label: L,
        strokes: &[S],
        variants: impl IntoIterator<Item = Distortion>,
    ) -> Result<(), Unreadable>
    where
        L: Clone,
    {
        self.add(label.clone(), strokes)?;
        variants.into_iter().try_for_each(|variant| self.add(label.clone(), &variant.apply(strokes)))
    }

    /// Reads a gesture, in a time that grows evenly with its points and with the templates. Dots and points
    /// that are not finite are left out.
    pub fn read<'s, S: AsRef<[[f32; 2]]> + ?Sized + 's>(
        &self,
        strokes: impl IntoIterator<Item = &'s S>,
    ) -> Reading<'_, L> {
        self.read_with(strokes, |_| 0.0)
    }

    /// Reads a gesture, adding `correction` to each label's distance: less than zero favours the label, and
    /// infinity rules it out. See [`Hints`](crate::Hints).
    pub fn read_with<'s, S: AsRef<[[f32; 2]]> + ?Sized + 's>(
        &self,
        strokes: impl IntoIterator<Item = &'s S>,
        correction: impl Fn(&L) -> f32,
    ) -> Reading<'_, L> {
        let (strokes, reading) =
            (Strokes::new(strokes), |fault| Reading::new(fault, self.reach, self.margin));
        let Some(cloud) = Cloud::new(&strokes) else { return reading(Some(Unreadable::NoShape)) };
        let mut reading = reading(strokes.is_overfull.then_some(Unreadable::TooManyStrokes));
        for (label, templates) in &self.labels {
            let correction = correction(label);
            if !correction.is_finite() {
                continue;
            }
            let (cutoff, mut nearest) = ((reading.cutoff() - correction).max(0.0), f32::INFINITY);
            for template in templates {
                nearest =
                    cloud.distance(template, nearest.min(cutoff)).map_or(nearest, |new| nearest.min(new));
            }
            if nearest.is_finite() {
                reading.offer(label, nearest + correction);
            }
        }
        reading
    }
}
