//! WebGL2 takes a `flat` varying from a triangle's last vertex, and Metal and Direct3D from its first. Browsers on
//! those rewrite a draw's indices to match, unless the page says that the first will do. Ours are alike on all three.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// From `WEBGL_provoking_vertex`, which web-sys lacks.
const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;

#[wasm_bindgen]
extern "C" {
    type Context;
    #[wasm_bindgen(method, js_name = getExtension)]
    fn get_extension(this: &Context, name: &str) -> Option<Extension>;

    type Extension;
    #[wasm_bindgen(method, js_name = provokingVertexWEBGL)]
    fn provoking_vertex(this: &Extension, convention: u32);
}

/// Browsers offer the choice only where it is quicker. A restored context has forgotten it.
pub fn ask_for_first(canvas: &HtmlCanvasElement) {
    if let Ok(Some(context)) = canvas.get_context("webgl2")
        && let Some(extension) = context.unchecked_into::<Context>().get_extension("WEBGL_provoking_vertex")
    {
        extension.provoking_vertex(FIRST_VERTEX_CONVENTION);
    }
}
