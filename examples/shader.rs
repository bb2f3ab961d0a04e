//! A background in WGSL, from aurora.wgsl. Under `hotarubi run`, saving it needs no rebuild.

use hotarubi::prelude::*;

#[derive(Checksum)]
struct Aurora;

impl Game for Aurora {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let curtains = 5.0;
        frame.background(shader!("aurora.wgsl"), [curtains, 0.0, 0.0, 0.0]);
    }
}

fn main() {
    run(Config::new("shader").look(Look::default().scanlines(1.0)), |_| Aurora);
}
