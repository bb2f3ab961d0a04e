//! Draws a scene, and measures the picture.

use hotarubi_core::host::Quality;
use hotarubi_core::prelude::*;
use hotarubi_render::{Image, Offscreen, RenderError};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::{LazyLock, mpsc};

pub const SCREEN: Vec2 = vec2(320.0, 180.0);
pub const MIDDLE: Vec2 = vec2(160.0, 90.0);
pub const BARE: Look = Look::PLAIN.backdrop(BLACK);
pub const PURE_RED: Color = Color::hex(0xff0000);
pub const PURE_BLUE: Color = Color::hex(0x0000ff);

type Job = Box<dyn FnOnce(&mut Offscreen) + Send>;

/// A device takes long to make and cannot leave its thread, so one thread draws for all the tests.
static DEVICE: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let mut offscreen = Offscreen::new().expect("picture tests need a device, such as Mesa's lavapipe");
        jobs.into_iter().for_each(|job| job(&mut offscreen));
    });
    sender
});

type Update<S> = Rc<dyn Fn(&mut S, &mut Tick)>;
type Draw<S> = Rc<dyn Fn(&S, &mut Frame)>;
struct Scene<S>(S, Update<S>, Draw<S>);

impl<S> Checksum for Scene<S> {
    fn checksum(&self, sum: u64) -> u64 {
        sum
    }
}

impl<S: 'static> Game for Scene<S> {
    fn update(&mut self, tick: &mut Tick) {
        self.1(&mut self.0, tick);
    }

    fn draw(&self, frame: &mut Frame) {
        self.2(&self.0, frame);
    }
}

/// A run on a black screen with every effect off, after its first tick.
pub fn stage<S: 'static>(
    state: impl Fn() -> S + 'static,
    update: impl Fn(&mut S, &mut Tick) + 'static,
    draw: impl Fn(&S, &mut Frame) + 'static,
) -> Run {
    stage_with(|config| config, state, update, draw)
}

pub fn stage_with<S: 'static>(
    configure: fn(Config) -> Config,
    state: impl Fn() -> S + 'static,
    update: impl Fn(&mut S, &mut Tick) + 'static,
    draw: impl Fn(&S, &mut Frame) + 'static,
) -> Run {
    let (update, draw): (Update<S>, Draw<S>) = (Rc::new(update), Rc::new(draw));
    let config = configure(Config::new("studio").screen(SCREEN.x, SCREEN.y).look(BARE));
    let cartridge = Cartridge::new(config, move |_| Scene(state(), update.clone(), draw.clone()));
    let mut run = Run::new(&cartridge, Start::new(1));
    run.step();
    run
}

pub fn still(draw: impl Fn(&mut Frame) + 'static) -> Run {
    stage(|| (), |(), _| {}, move |(), frame| draw(frame))
}

pub fn try_shot(run: &Run, blend: f32, quality: Quality, size: [u32; 2]) -> Result<Picture, RenderError> {
    let (mut frame, (reply, drawn)) = (run.frame(), mpsc::channel());
    run.draw(&mut frame, blend);
    DEVICE.send(Box::new(move |device| _ = reply.send(device.draw(frame.list(), quality, size)))).unwrap();
    let image = drawn.recv().unwrap()?;

    thread_local!(static SHOTS: Cell<u32> = const { Cell::new(0) });
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
    std::fs::create_dir_all(&folder).unwrap();
    let name = format!("{test}-{}.png", SHOTS.replace(SHOTS.get() + 1));
    std::fs::write(folder.join(name), image.to_png().unwrap()).unwrap();
    Ok(Picture(image))
}

pub fn shot_sized(run: &Run, size: [u32; 2]) -> Picture {
    try_shot(run, 1.0, Quality::FULL, size).unwrap()
}

/// One pixel for each logical one.
pub fn shot_at(run: &Run, blend: f32) -> Picture {
    try_shot(run, blend, Quality::FULL, [320, 180]).unwrap()
}

pub fn shot(draw: impl Fn(&mut Frame) + 'static) -> Picture {
    shot_at(&still(draw), 1.0)
}

pub struct Picture(pub Image);

fn linear(value: u8) -> f32 {
    let srgb = f32::from(value) / 255.0;
    if srgb <= 0.04045 { srgb / 12.92 } else { hotarubi_core::math::pow((srgb + 0.055) / 1.055, 2.4) }
}

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.0.pixels[(y * self.0.size[0] + x) as usize]
    }

    /// The linear light of a pixel's brightest channel, from 0 to 1.
    pub fn light(&self, x: u32, y: u32) -> f32 {
        linear(self.at(x, y).into_iter().fold(0, u8::max))
    }

    /// The middle and the light of every pixel.
    pub fn lights(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let [width, height] = self.0.size;
        let places = (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
        places.map(|(x, y)| (vec2(x as f32, y as f32) + 0.5, self.light(x, y)))
    }

    /// All the light: for white on black, the area that is covered.
    pub fn area(&self) -> f32 {
        self.lights().map(|(_, light)| light).sum()
    }

    pub fn centroid(&self) -> Vec2 {
        self.lights().map(|(at, light)| at * light).sum::<Vec2>() / self.area()
    }

    /// The box around every pixel that is at least a quarter lit.
    pub fn ink(&self) -> Rect {
        let lit = self.lights().filter(|(_, light)| *light >= 0.25);
        let (min, max) = lit.fold((Vec2::MAX, Vec2::MIN), |(min, max), (at, _)| (min.min(at), max.max(at)));
        assert!(min.x <= max.x, "the picture is blank");
        Rect::new(min.midpoint(max), max - min + 1.0)
    }

    /// How many pixels are neither dark nor fully lit.
    pub fn edge_pixels(&self) -> f32 {
        self.lights().filter(|(_, light)| (0.05..0.95).contains(light)).count() as f32
    }

    /// The largest difference in any channel of any pixel.
    pub fn distance(&self, other: &Self) -> u8 {
        let pairs = self.0.pixels.as_flattened().iter().zip(other.0.pixels.as_flattened());
        pairs.map(|(one, other)| one.abs_diff(*other)).fold(0, u8::max)
    }

    #[track_caller]
    pub fn assert_color(&self, x: u32, y: u32, expected: [u8; 3]) {
        let actual = self.at(x, y);
        let is_near = (0..3).all(|channel| actual[channel].abs_diff(expected[channel]) <= 2);
        assert!(is_near, "({x}, {y}) is {actual:?}, not {expected:?}");
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}

/// Each value is at least `step` above the last.
#[track_caller]
pub fn assert_rises(values: &[f32], step: f32) {
    assert!(values.is_sorted_by(|a, b| a + step <= *b), "{values:?} does not rise by {step} each time");
}
