//! Pictures with no window, for screenshots and tests.

use crate::gpu::device_error;
use crate::renderer::Renderer;
use crate::text::InstalledFonts;
use crate::{Gpu, RenderError};
use hotarubi_core::host::{DrawList, Quality};
use wgpu::{TextureFormat, TextureUsages};

/// Rows of sRGB pixels, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Its width and height.
    pub size: [u32; 2],
    /// Red, green and blue.
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// The contents of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }
}

/// A device that draws into memory. A software one will do.
pub struct Offscreen(Renderer);

impl Offscreen {
    /// Finds a device.
    pub fn new() -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = pollster::block_on(Gpu::new(&instance, None))?;
        Ok(Self(Renderer::new(gpu, TextureFormat::Rgba8Unorm, Box::new(InstalledFonts::default()))))
    }

    /// Draws a picture `size` pixels large.
    pub fn draw(&mut self, list: &DrawList, quality: Quality, size: [u32; 2]) -> Result<Image, RenderError> {
        let target = self.0.gpu.texture(
            size,
            TextureFormat::Rgba8Unorm,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        // Pictures may come from unrelated frames, whose versions say nothing about each other.
        self.0.uploaded = [None; 2];
        self.0.render(list, quality, &target)?;

        let (gpu, row_bytes) =
            (&self.0.gpu, (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let buffer = gpu.buffer((row_bytes * size[1]) as usize, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)?;
        let bytes = buffer.get_mapped_range(..).map_err(device_error)?;
        let rows = bytes.chunks(row_bytes as usize).flat_map(|row| row.chunks(4).take(size[0] as usize));
        Ok(Image { size, pixels: rows.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect() })
    }
}
