//! How every quad is drawn: agents, sprites, shapes, particles and glyphs.
//!
//! Their records go to the GPU as they are, in a texture, and each vertex of an indexed draw fetches its own. An
//! instance for each quad would be simpler, but software renderers pay for an instance as for a whole draw, and GPUs
//! leave most of their lanes idle on one of four vertices. A storage buffer would do as well, if WebGL2 had them.

use crate::pipelines::Layout;
use crate::steady::Steady;
use crate::{Gpu, RenderError};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The texels in a table's row, which every WebGL2 device allows. `view.wgsl` has the same figure.
const TABLE_WIDTH: u32 = 2048;
/// All that 16-bit indices can number, since WebGL2 always takes the last as a restart.
const QUADS_A_DRAW: usize = u16::MAX as usize / 4;

/// Records of one kind, end to end in the rows of a texture.
pub struct Table {
    texture: wgpu::Texture,
    pub group: wgpu::BindGroup,
}

impl Table {
    /// A record must be a whole number of `format`'s texels.
    pub fn new(gpu: &Gpu, layout: &Layout, format: TextureFormat) -> Self {
        Self::with_rows(gpu, layout, format, 1)
    }

    fn with_rows(gpu: &Gpu, layout: &Layout, format: TextureFormat, rows: u32) -> Self {
        let texture = gpu.texture([TABLE_WIDTH, rows], format, TextureUsages::COPY_DST);
        Self { group: layout.bind_table(gpu, &texture.create_view(&Default::default())), texture }
    }

    /// Replaces the records, and the texture too if it is too small for them.
    pub fn fill<T: Pod>(&mut self, gpu: &Gpu, layout: &Layout, records: &[T]) -> Result<(), RenderError> {
        let bytes: &[u8] = bytemuck::cast_slice(records);
        let format = self.texture.format();
        let texel_bytes = if format == TextureFormat::Rg32Uint { 8 } else { 16 };
        let row_bytes = texel_bytes * TABLE_WIDTH as usize;
        let rows = bytes.len().div_ceil(row_bytes) as u32;
        let most_rows = gpu.device.limits().max_texture_dimension_2d;
        if rows > most_rows {
            let most = most_rows as usize * row_bytes / size_of::<T>();
            return Err(RenderError::Game(format!(
                "A picture has {} agents, sprites or shapes, and this device takes {most}.",
                records.len()
            )));
        }
        if rows > self.texture.height() {
            *self = Self::with_rows(gpu, layout, format, rows.next_power_of_two().min(most_rows));
        }
        let (whole_rows, last_row) = bytes.split_at(bytes.len() / row_bytes * row_bytes);
        let whole_count = (whole_rows.len() / row_bytes) as u32;
        let last_width = (last_row.len() / texel_bytes) as u32;
        for (y, size, texels) in
            [(0, [TABLE_WIDTH, whole_count], whole_rows), (whole_count, [last_width, 1], last_row)]
        {
            if !texels.is_empty() {
                let origin = wgpu::Origin3d { x: 0, y, z: 0 };
                let place = wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() };
                gpu.write_texels(place, size, texels);
            }
        }
        Ok(())
    }
}

/// What a draw's vertices are told, as its one instance. WebGL2 has no base vertex to say where it starts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Draw {
    /// Its first quad's record in the table.
    first_record: u32,
    /// How many quads of its batch come before that one.
    first_slot: u32,
    /// A costume, or a shift of skins: what all its records share.
    detail: u32,
}

pub const DRAW_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Draw>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32x3],
};

/// The draws of one picture.
pub struct Draws {
    indices: wgpu::Buffer,
    listed: Vec<Draw>,
    uploaded: Steady,
}

impl Draws {
    pub fn new(gpu: &Gpu) -> Self {
        let corners = |quad: u16| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner);
        let corners: Vec<[u16; 6]> = (0..QUADS_A_DRAW as u16).map(corners).collect();
        let indices = gpu.buffer(size_of_val(&corners[..]), BufferUsages::INDEX);
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        Self {
            indices,
            listed: Vec::with_capacity(256),
            uploaded: Steady::new(gpu, 1 << 12, BufferUsages::VERTEX),
        }
    }

    pub fn clear(&mut self) {
        self.listed.clear();
    }

    /// Lists the draws for a range of a table's records, and returns the number of the first.
    pub fn add(&mut self, records: Range<usize>, detail: u8) -> usize {
        let first_draw = self.listed.len();
        for slot in (0..records.len()).step_by(QUADS_A_DRAW) {
            let first_record = (records.start + slot) as u32;
            self.listed.push(Draw { first_record, first_slot: slot as u32, detail: detail.into() });
        }
        first_draw
    }

    pub fn upload(&mut self, gpu: &Gpu) {
        self.uploaded.write(gpu, bytemuck::cast_slice(&self.listed));
    }

    pub fn begin(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws what [`add`](Self::add) listed, with the pipeline and table that are set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, first_draw: usize, quads: usize) {
        for (draw, slot) in (first_draw..).zip((0..quads).step_by(QUADS_A_DRAW)) {
            // WebGL2 has no first instance, so the buffer is sliced instead.
            pass.set_vertex_buffer(0, self.uploaded.buffer.slice((draw * size_of::<Draw>()) as u64..));
            pass.draw_indexed(0..6 * QUADS_A_DRAW.min(quads - slot) as u32, 0, 0..1);
        }
    }
}
