//! Nine-slice art, themes and widgets.

use crate::studio::*;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Part, Theme, Ui};

/// Six pixels a side: a red border two deep with a white top left pixel, around blue.
fn framed() -> Texture {
    let pixel = |index: u32| match (index % 6, index / 6) {
        (0, 0) => [255; 4],
        (2..4, 2..4) => [0, 0, 255, 255],
        _ => [255, 0, 0, 255],
    };
    Texture::new(6, 6, (0..36).flat_map(pixel).collect()).nearest()
}

#[test]
fn a_nine_slice_keeps_its_border_however_a_packer_turned_it() {
    let area = Rect::between(vec2(40.0, 30.0), vec2(240.0, 130.0));
    let turned = Sprite::packed(&framed(), [0, 0], [6, 6], true, [0, 0], [6, 6]).unwrap();
    for (sprite, corner_y) in [(Sprite::new(&framed()), 30), (turned, 129)] {
        let picture = shot(move |frame| frame.nine_slice(&sprite, 2.0, area));
        assert_eq!(picture.ink(), area);
        picture.assert_color(40, corner_y, [255; 3]);
        [(41, 80), (140, 31), (238, 80), (140, 128)]
            .into_iter()
            .for_each(|(x, y)| picture.assert_color(x, y, [255, 0, 0]));
        [(42, 32), (237, 127)].into_iter().for_each(|(x, y)| picture.assert_color(x, y, [0, 0, 255]));
    }
}

fn list(ui: &mut Ui) -> Option<()> {
    ui.column(Rect::between(vec2(60.0, 40.0), vec2(260.0, 140.0)), 30.0, |ui| {
        (0..20).for_each(|_| _ = ui.button(""))
    });
    None
}

#[test]
fn a_themed_list_is_drawn_in_its_art_and_only_within_its_area() {
    let configure = |config: Config| {
        config
            .accent(Color::hex(0x00ff00))
            .theme(|| Theme::default().flat().art(Part::Panel, &Sprite::new(&framed()), 2.0))
    };
    let mut run = stage_with(
        configure,
        Form::default,
        |form, tick| _ = form.update(tick, list),
        |form, frame| form.draw(frame, list),
    );
    let top = shot_at(&run, 1.0);
    top.assert_color(160, 55, [0, 0, 255]);
    top.assert_color(160, 73, [255, 0, 0]);
    assert_eq!((top.ink().min().y, top.ink().max().y), (40.0, 140.0));
    run.scroll(100);
    run.step();
    let bottom = shot_at(&run, 1.0);
    bottom.assert_color(160, 139, [255, 0, 0]);
    assert_eq!((bottom.ink().min().y, bottom.ink().max().y), (40.0, 140.0));
    let has_thumb = |picture: &Picture, y| picture.at(262, y)[1] > 200;
    assert_eq!(
        [45, 135].map(|y| [has_thumb(&top, y), has_thumb(&bottom, y)]),
        [[true, false], [false, true]]
    );
}
