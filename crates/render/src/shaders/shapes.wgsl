// Every built-in shape and glyph, told apart by kind.

@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

const ATLAS_SIDE = 2048.0;
const GLYPH_CELL = 64.0;
const GLYPH_SPREAD = 11.0;

fn coverage(distance: f32) -> f32 {
    return saturate(0.5 - distance / hb_view.pixel);
}

// The scene has room above white for bloom to find. The HUD has none, so there a glow pales instead.
fn lit(quad: HbQuad, depth: f32) -> vec3f {
    if HB_IS_HUD {
        return mix(quad.color.rgb, vec3f(1.0), saturate(0.45 * quad.glow * depth));
    }
    return quad.color.rgb * (1.0 + quad.glow);
}

fn solid(quad: HbQuad, distance: f32, reach: f32) -> vec4f {
    let cover = coverage(distance);
    let near = 1.0 - saturate(distance / max(reach, 1e-3));
    let halo = near * near * near * min(quad.glow, 3.0) * select(0.22, 0.5, HB_IS_HUD) * (1.0 - cover);
    let light = lit(quad, saturate(0.3 - distance / 2.5)) * cover + quad.color.rgb * halo;
    return hb_output(quad, light * quad.color.a, cover * quad.color.a);
}

fn radiant(quad: HbQuad, colored: f32, white: f32) -> vec4f {
    return vec4f((lit(quad, 0.0) * colored + white) * quad.color.a, 0.0);
}

@fragment
fn shape(quad: HbQuad) -> @location(0) vec4f {
    let at = quad.at.xy;
    let half = quad.size.xy;
    let kind = quad.kind & 255u;
    if kind == HB_GLYPH {
        let cell = vec2f(quad.params.z, GLYPH_CELL);
        // A pixel font is read in the middle of each logical pixel, and is all or nothing there.
        let is_hard = quad.size.w > 0.0;
        let read_at = select(at, at + floor(quad.at.zw) + 0.5 - quad.at.zw, is_hard);
        // Half a texel in from the cell's sides, or filtering would take ink from the next cell.
        let corner = floor(quad.params.xy / GLYPH_CELL) * GLYPH_CELL;
        let texel = clamp(quad.params.xy + (read_at / half * 0.5 + 0.5) * cell, corner + 0.5, corner + GLYPH_CELL - 0.5);
        let spread = GLYPH_SPREAD * 2.0 * half.y / GLYPH_CELL;
        let field = textureSampleLevel(atlas, smooth_sampler, texel / ATLAS_SIDE, 0.0).r;
        // The field says nothing past its spread, so tiny text must not take that for half a pixel away.
        let distance = (1.0 - 2.0 * field) * spread - quad.params.w;
        return solid(quad, select(distance, sign(distance) * 99.0, is_hard), 0.9 * spread - quad.params.w) * saturate(field * 8.0);
    }
    if kind == HB_LIGHT {
        let near = 1.0 - saturate(dot(at, at) / (half.x * half.x));
        return radiant(quad, near * near * near * near, 0.0);
    }
    if kind == HB_SHOCKWAVE {
        let distance = length(at) - half.x;
        let near = 1.0 - saturate(-distance / max(quad.params.x, 1e-3));
        let front = saturate(1.0 + distance / (2.0 + 0.04 * quad.params.x));
        return radiant(quad, near * near * near * 0.7 + front, front * 0.4) * coverage(distance);
    }
    if kind == HB_SPARK || kind == HB_BEAM {
        let along = clamp(at.x, half.y - half.x, half.x - half.y);
        let aside = length(vec2f(at.x - along, at.y));
        if kind == HB_SPARK {
            let ahead = saturate(at.x / half.x * 0.5 + 0.5);
            return radiant(quad, 2.0 * ahead, 0.5 * ahead * ahead * ahead) * coverage(aside - half.y * ahead);
        }
        let ripple = 0.86 + 0.14 * sin(along / half.y * 1.3 - hb_view.time * 38.0);
        let near = 1.0 - saturate(aside / (half.y * ripple));
        return radiant(quad, 2.2 * near * near, 1.2 * coverage(aside - 0.2 * half.y * ripple));
    }
    var distance: f32;
    if kind == HB_STAR {
        distance = hb_star(at, half.x, quad.params.x, quad.params.y);
    } else {
        let radius = clamp(quad.params.x, 0.0, min(half.x, half.y));
        let past = abs(at) - half + radius;
        distance = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    }
    let stroke = quad.size.w;
    return solid(quad, select(distance, abs(distance + stroke * 0.5) - stroke * 0.5, stroke > 0.0), quad.size.z);
}
