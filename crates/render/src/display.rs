//! Pictures in a window or on a canvas.

use crate::gpu::device_error;
use crate::renderer::Renderer;
use crate::text::SystemFonts;
use crate::{Gpu, RenderError};
use hotarubi_core::host::{DrawList, Quality};
use wgpu::{CurrentSurfaceTexture, TextureFormat};

/// A surface and the device that draws on it.
pub struct Display {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
    renderer: Renderer,
}

impl Display {
    /// Finds a device that can draw on `target`.
    pub async fn new(
        backends: wgpu::InstanceDescriptor,
        target: wgpu::SurfaceTarget<'static>,
        fonts: Box<dyn SystemFonts>,
    ) -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(backends);
        let surface = instance.create_surface(target).map_err(device_error)?;
        let gpu = Gpu::new(&instance, Some(&surface)).await?;
        let is_plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain);
        let (format, config) = format
            .zip(surface.get_default_config(&gpu.adapter, 1, 1))
            .ok_or_else(|| device_error("it cannot show 8-bit colour here"))?;
        let config = wgpu::SurfaceConfiguration { format, present_mode: wgpu::PresentMode::Fifo, ..config };
        Ok(Self { surface, config, is_stale: true, renderer: Renderer::new(gpu, format, fonts) })
    }

    /// The longest side that a picture may have, in pixels.
    pub fn max_side(&self) -> u32 {
        self.renderer.gpu.device.limits().max_texture_dimension_2d
    }

    /// How many draws the last picture took, apart from those of 3D and of the whole-screen effects.
    pub fn draw_calls(&self) -> usize {
        self.renderer.draw_calls()
    }

    /// Shows a picture `size` pixels large. It is skipped while the surface has no area or is hidden.
    pub fn show(&mut self, list: &DrawList, quality: Quality, size: [u32; 2]) -> Result<(), RenderError> {
        let gpu = &self.renderer.gpu;
        gpu.check()?;
        if size.contains(&0) {
            return Ok(());
        }
        if self.is_stale || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&gpu.device, &self.config);
            gpu.check()?;
        }
        let acquired = self.surface.get_current_texture();
        self.is_stale =
            matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                self.renderer.render(list, quality, &frame.texture)?;
                self.renderer.gpu.queue.present(frame);
                Ok(())
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(device_error("its surface was lost"))
            }
            _ => Ok(()),
        }
    }
}
