//! The fonts that are installed on this computer.

use super::{BASELINE, EM, MARGIN, RASTER, SystemFonts};
use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, fontdb};

/// Looks for fonts only when some text first needs them, since that takes a while.
#[derive(Default)]
pub struct InstalledFonts(Option<FontSystem>);

impl SystemFonts for InstalledFonts {
    fn draw(&mut self, text: &str, scroll: f32, coverage: &mut [u8]) -> f32 {
        let fonts = self.0.get_or_insert_with(|| {
            let mut installed = fontdb::Database::new();
            installed.load_system_fonts();
            // The locale chooses among the regional forms of kanji.
            FontSystem::new_with_locale_and_db("ja".into(), installed)
        });
        if fonts.db().is_empty() {
            return EM;
        }
        let mut buffer = Buffer::new_empty(Metrics::new(EM, EM));
        buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let Some((width, baseline)) = buffer.layout_runs().next().map(|line| (line.line_w, line.line_y))
        else {
            return 0.0;
        };
        let (left, top) = ((MARGIN - scroll) as i32, BASELINE as i32 - baseline as i32);
        // A cache of its own, dropped at once: the atlas is the cache, and it is bounded.
        buffer.draw(fonts, &mut SwashCache::new(), Color::rgb(255, 255, 255), |x, y, _, _, color| {
            if let (Ok(x @ 0..RASTER), Ok(y @ 0..RASTER)) =
                (usize::try_from(x + left), usize::try_from(y + top))
            {
                coverage[y * RASTER + x] = coverage[y * RASTER + x].max(color.a());
            }
        });
        width
    }
}
