//! The browser's fonts, through a 2D canvas.

use hotarubi_render::text::{BASELINE, EM, MARGIN, RASTER, SystemFonts};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Japanese faces come first, so that kanji take their Japanese forms.
const FAMILIES: &str = r#""Hiragino Sans", "Yu Gothic UI", "Noto Sans CJK JP", "Noto Sans JP", sans-serif"#;

#[derive(Default)]
pub struct CanvasFonts(Option<CanvasRenderingContext2d>);

impl CanvasFonts {
    fn try_draw(&mut self, text: &str, scroll: f32, coverage: &mut [u8]) -> Result<f32, JsValue> {
        let context = match &self.0 {
            Some(context) => context,
            None => self.0.insert(new_context()?),
        };
        let side = RASTER as f64;
        context.clear_rect(0.0, 0.0, side, side);
        context.fill_text(text, (MARGIN - scroll).into(), BASELINE.into())?;
        let pixels = context.get_image_data(0.0, 0.0, side, side)?.data();
        coverage.iter_mut().zip(pixels.chunks(4)).for_each(|(covered, pixel)| *covered = pixel[3]);
        Ok(context.measure_text(text)?.width() as f32)
    }
}

fn new_context() -> Result<CanvasRenderingContext2d, JsValue> {
    let canvas: HtmlCanvasElement = super::document().create_element("canvas")?.unchecked_into();
    canvas.set_width(RASTER as u32);
    canvas.set_height(RASTER as u32);
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"willReadFrequently".into(), &true.into())?;
    let context = canvas.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?;
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context.set_font(&format!("{}px {FAMILIES}", EM as u32));
    Ok(context)
}

impl SystemFonts for CanvasFonts {
    /// A failure leaves the glyph blank, which shows as a placeholder.
    fn draw(&mut self, text: &str, scroll: f32, coverage: &mut [u8]) -> f32 {
        self.try_draw(text, scroll, coverage).unwrap_or(EM)
    }
}

/// For a frame, which can hold nothing of the browser's. It asks once for each piece, so a canvas each time will do.
pub struct FreshCanvas;

impl SystemFonts for FreshCanvas {
    fn draw(&mut self, text: &str, scroll: f32, coverage: &mut [u8]) -> f32 {
        CanvasFonts::default().draw(text, scroll, coverage)
    }
}
