//! Counts its input, and hands the counts to the page with each picture. Each mode draws another scene.

use hotarubi::{Ink, prelude::*};
use wasm_bindgen::prelude::*;

const MODES: &[Mode] = &[mode("input"), mode("tones"), mode("tile"), mode("text"), mode("panic")];
const WATCHED: [(&str, Action); 3] =
    [("up", Action::UP), ("down", Action::DOWN), ("confirm", Action::CONFIRM)];
const TONE: Sound = Sound::new(hotarubi::Wave::Sine, 440.0).hold(2.0).length(3.0);

const fn mode(name: &'static str) -> Mode {
    Mode::new(name, Phrase::plain(name))
}

#[derive(Checksum)]
struct Probe {
    #[checksum(skip)]
    mode: &'static str,
    ticks: u32,
    /// Presses, releases and whether it is held: for each of `WATCHED`, and then for any pointer.
    counts: [[u32; 3]; 4],
    stick: Vec2,
    pointer: Vec2,
    ink: Ink,
    /// It moves ten pixels a tick.
    marker: Smooth<f32>,
    tile: Sprite,
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input;
        let mut note = |index: usize, [presses, releases, held]: [usize; 3]| {
            let counts = &mut self.counts[index];
            *counts = [counts[0] + presses as u32, counts[1] + releases as u32, held as u32];
        };
        for (index, (_, action)) in WATCHED.into_iter().enumerate() {
            let presses = input.presses().filter(|&pressed| pressed == action).count();
            note(index, [presses, input.released(action).into(), input.held(action).into()]);
        }
        let count = |holds: fn(&hotarubi::Pointer) -> bool| input.pointers().filter(holds).count();
        note(3, [count(|it| it.pressed), count(|it| it.released), count(|it| it.held)]);
        (self.ticks, self.stick, self.pointer) = (tick.count(), input.stick(), input.pointer().position);
        self.ink.gather(input);
        self.marker.move_by(10.0, tick);
        if self.mode == "tones" && self.ticks.is_multiple_of(10) {
            tick.play(TONE);
        }
        assert!(self.mode != "panic" || !input.pressed(Action::UP), "the <b>probe</b> was told to fail");
    }

    fn draw(&self, frame: &mut Frame) {
        self.report(frame.now(self.marker));
        match self.mode {
            "tile" => {
                frame.camera(Camera::new(Vec2::splat(self.ticks as f32 / 16.0 / 3.3), 3.3));
                for place in (0..144).map(|index| vec2((index % 12) as f32, (index / 12) as f32) * 8.0 - 48.0)
                {
                    frame.sprite(&self.tile, place);
                }
            }
            "text" => self.write(frame),
            _ => {
                frame.hud();
                frame.rect(vec2(480.0, 270.0), vec2(200.0, 100.0), WHITE);
            }
        }
    }
}

impl Probe {
    fn report(&self, marker: f32) {
        let names = WATCHED.iter().map(|watched| watched.0).chain(["pointers"]);
        let counts: String =
            names.zip(self.counts).map(|(name, counts)| format!(r#""{name}": {counts:?}, "#)).collect();
        let (Self { ticks, stick, pointer, .. }, strokes) = (self, self.ink.strokes().count());
        let json = format!(
            r#"{{{counts}"ticks": {ticks}, "stick": {stick}, "pointer": {pointer}, "strokes": {strokes}, "marker": {marker}}}"#
        );
        tell(&json);
    }

    /// Each tick has 200 new numbers of new sizes and 40 new kanji, above a letter that no font has.
    fn write(&self, frame: &mut Frame) {
        frame.hud();
        for number in 200 * self.ticks..200 * (self.ticks + 1) {
            frame
                .text(vec2((number * 37 % 900) as f32, 120.0), number)
                .size(8.0 + (number % 997) as f32 / 10.0);
        }
        for column in 0..40 {
            let kanji = char::from_u32(0x4e00 + 40 * self.ticks + column).unwrap_or('?');
            frame.text(vec2(24.0 * column as f32, 260.0), kanji).size(24.0);
        }
        frame.text(vec2(480.0, 440.0), '\u{10fffd}').size(120.0).center();
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Reflect, js_name = set)]
    fn set(on: &JsValue, name: &str, value: &JsValue);
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;
    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    static GLOBAL: JsValue;
}

/// Sets `window.seen`.
pub fn tell(json: &str) {
    GLOBAL.with(|global| set(global, "seen", &parse(json)));
}

pub fn cartridge(id: &'static str, touch: Touch) -> Cartridge {
    // A green tile, ringed with magenta in its atlas.
    let is_inside = |texel: u32| (1..9).contains(&(texel % 10)) && (1..9).contains(&(texel / 10));
    let atlas =
        (0..100).flat_map(|texel| if is_inside(texel) { [0, 160, 0, 255] } else { [255, 0, 255, 255] });
    let tile = Sprite::part(&Texture::new(10, 10, atlas.collect()), [1, 1], [8, 8]);
    let mut plain = Look::default();
    (plain.backdrop, plain.bloom, plain.aberration) = (BLACK, 0.0, 0.0);
    Cartridge::new(Config::new(id).modes(MODES).touch(touch).look(plain), move |setup| Probe {
        mode: setup.mode(),
        ticks: 0,
        counts: Default::default(),
        stick: Vec2::ZERO,
        pointer: Vec2::ZERO,
        ink: Ink::default(),
        marker: Smooth::default(),
        tile: tile.clone(),
    })
}
