//! What wgpu does not ask of WebGL2.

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

/// A laptop would otherwise use its slower GPU. A canvas keeps the first context that it gave, so this comes before wgpu.
pub fn ask_for_fast_gpu(canvas: &HtmlCanvasElement) {
    let options = js_sys::JSON::parse(r#"{"antialias": false, "powerPreference": "high-performance"}"#);
    let _ = canvas.get_context_with_context_options("webgl2", &options.unwrap_throw());
}

/// WebGL2 takes a `flat` varying from a triangle's last vertex, and Metal and Direct3D from its first. Browsers on
/// those rewrite a draw's indices to match, unless the page says that the first will do. Ours are alike on all three.
/// A restored context has forgotten the choice.
pub fn ask_for_first_provoking_vertex(canvas: &HtmlCanvasElement) {
    if let Ok(Some(context)) = canvas.get_context("webgl2")
        && let Some(extension) = context.unchecked_into::<Context>().get_extension("WEBGL_provoking_vertex")
    {
        extension.provoking_vertex(FIRST_VERTEX_CONVENTION);
    }
}
