//! Animations.

use super::accessor::Accessor;
use super::document::{Document, Field};
use super::model::{Local, Node};
use super::{Limits, Outcome};
use hotarubi_core::math::Blend;
use hotarubi_core::{Quat, Vec3};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, PartialEq)]
enum Curve {
    Step,
    Linear,
    /// Each key has a tangent in, a value and a tangent out.
    Cubic,
}

struct Channel {
    node: usize,
    property: Property,
    curve: Curve,
    /// Never empty.
    times: Vec<f32>,
    /// The numbers in one value.
    width: usize,
    values: Vec<f32>,
}

pub(super) struct Clip {
    pub name: String,
    pub seconds: f32,
    channels: Vec<Channel>,
}

impl Clip {
    pub fn read(document: &Document, index: usize, nodes: &[Node], limits: &mut Limits) -> Outcome<Self> {
        let (json, mut channels) = (&document.json["animations"][index], Vec::new());
        for channel in json["channels"].list() {
            channels.extend(Channel::read(document, channel, &json["samplers"], nodes, limits)?);
        }
        let seconds =
            channels.iter().flat_map(|channel| &channel.times).fold(0.0, |end, &time| time.max(end));
        let name = json["name"]
            .as_str()
            .filter(|name| !name.is_empty())
            .map_or_else(|| index.to_string(), String::from);
        Ok(Self { name, seconds, channels })
    }

    /// Moves the pose `amount` of the way to the clip's.
    pub fn apply(
        &self,
        seconds: f32,
        amount: f32,
        nodes: &[Node],
        locals: &mut [Local],
        weights: &mut [f32],
    ) {
        let is_within = (0.0..=self.seconds).contains(&seconds);
        let time = if is_within { seconds } else { seconds.rem_euclid(self.seconds) };
        for channel in &self.channels {
            let (span, local) = (channel.span(time), &mut locals[channel.node]);
            let vector = || Vec3::from([0, 1, 2].map(|column| channel.sample(span, column)));
            match channel.property {
                Property::Translation => local.translation = local.translation.blend(vector(), amount),
                Property::Scale => local.scale = local.scale.blend(vector(), amount),
                Property::Rotation => local.rotation = local.rotation.slerp(channel.rotation(span), amount),
                Property::Weights => {
                    for (column, weight) in
                        weights[nodes[channel.node].weights.clone()].iter_mut().enumerate()
                    {
                        *weight = weight.blend(channel.sample(span, column), amount);
                    }
                }
            }
        }
    }
}

/// The keys on each side of a time, and how far it is from the first to the second.
type Span = (usize, usize, f32);

impl Channel {
    /// `None` for one that moves nothing we know.
    fn read(
        document: &Document,
        json: &Value,
        samplers: &Value,
        nodes: &[Node],
        limits: &mut Limits,
    ) -> Outcome<Option<Self>> {
        let target = &json["target"];
        let Some(_) = target["node"].whole() else { return Ok(None) };
        let node = document.index("nodes", &target["node"])?;
        let (property, width) = match target["path"].as_str() {
            Some("translation") => (Property::Translation, 3),
            Some("rotation") => (Property::Rotation, 4),
            Some("scale") => (Property::Scale, 3),
            Some("weights") if !nodes[node].weights.is_empty() => {
                (Property::Weights, nodes[node].weights.len())
            }
            _ => return Ok(None),
        };
        let sampler = &samplers[json["sampler"].whole().unwrap_or(usize::MAX)];
        let (curve, per_key) = match sampler["interpolation"].as_str() {
            Some("STEP") => (Curve::Step, 1),
            Some("CUBICSPLINE") => (Curve::Cubic, 3),
            _ => (Curve::Linear, 1),
        };
        let mut numbers = |name: &str| -> Outcome<Vec<f32>> {
            let accessor = Accessor::new(document, &sampler[name])?;
            limits.keyframes.take(accessor.count.saturating_mul(accessor.width))?;
            let mut numbers = vec![0.0; accessor.count * accessor.width];
            numbers.chunks_mut(accessor.width).enumerate().for_each(|(index, row)| accessor.fill(index, row));
            Ok(numbers)
        };
        let (times, values) = (numbers("input")?, numbers("output")?);
        if times.is_empty() || values.len() / (width * per_key) != times.len() {
            return Err("an animation does not have one value for each of its times".into());
        }
        Ok(Some(Self { node, property, curve, times, width, values }))
    }

    fn span(&self, time: f32) -> Span {
        let passed = self.times.partition_point(|&key| key <= time);
        let (before, after) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let gap = self.times[after] - self.times[before];
        let is_between = gap > 0.0 && self.curve != Curve::Step;
        (before, after, if is_between { (time - self.times[before]) / gap } else { 0.0 })
    }

    fn sample(&self, (before, after, t): Span, column: usize) -> f32 {
        let value = |row: usize| self.values[row * self.width + column];
        if self.curve != Curve::Cubic {
            return value(before).blend(value(after), t);
        }
        let (gap, left) = (self.times[after] - self.times[before], 1.0 - t);
        let tangents = gap * t * left * (left * value(3 * before + 2) - t * value(3 * after));
        value(3 * before + 1).blend(value(3 * after + 1), t * t * (3.0 - 2.0 * t)) + tangents
    }

    fn rotation(&self, span: Span) -> Quat {
        let at = |span| unit([0, 1, 2, 3].map(|column| self.sample(span, column)));
        match (self.curve, span) {
            (Curve::Linear, (before, after, t)) => {
                at((before, before, 0.0)).slerp(at((after, after, 0.0)), t)
            }
            _ => at(span),
        }
    }
}

/// A rotation, from four numbers that may not be one.
pub(super) fn unit(numbers: [f32; 4]) -> Quat {
    Some(Quat::from_array(numbers).normalize()).filter(|unit| unit.is_normalized()).unwrap_or_default()
}
