//! A device, and the few kinds of resource that are made on it.

use std::fmt;
use std::sync::{Arc, OnceLock};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RenderError {
    /// No device could be had, or it is gone. A new one may work.
    Device(String),
    /// The game asks for what cannot be drawn, such as a shader with an error. This says where.
    Game(String),
}

impl fmt::Display for RenderError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Device(reason) => write!(out, "no working graphics device: {reason}"),
            Self::Game(message) => out.write_str(message),
        }
    }
}

impl std::error::Error for RenderError {}

pub(crate) fn device_error(reason: impl fmt::Display) -> RenderError {
    RenderError::Device(reason.to_string())
}

pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub async fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await.map_err(device_error)?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(device_error)?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(format!("it was lost. {message}")));
        Ok(Self { adapter, device, queue, failure })
    }

    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |reason| Err(device_error(reason)))
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            texture_binding_view_dimension: None,
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    pub fn buffer(&self, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Replaces a buffer that is too small with an empty one, and says whether it did.
    pub fn make_room(&self, buffer: &mut wgpu::Buffer, bytes: usize) -> bool {
        let is_small = bytes as u64 > buffer.size();
        if is_small {
            *buffer = self.buffer(bytes.next_power_of_two(), buffer.usage());
        }
        is_small
    }

    /// Fills a buffer that no bind group holds.
    pub fn upload(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
        self.make_room(buffer, bytes.len());
        if !bytes.is_empty() {
            self.queue.write_buffer(buffer, 0, bytes);
        }
    }

    pub fn write_texture(&self, texture: &wgpu::Texture, mip_level: u32, size: [u32; 2], texels: &[u8]) {
        self.write_texels(wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() }, size, texels);
    }

    pub fn write_texels(&self, place: wgpu::TexelCopyTextureInfo, [width, height]: [u32; 2], texels: &[u8]) {
        self.queue.write_texture(
            place,
            texels,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(texels.len() as u32 / height),
                rows_per_image: None,
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }
}

/// Starts a pass that clears `view` to a colour, or keeps what it holds.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<[f32; 3]>,
) -> wgpu::RenderPass<'a> {
    let clear = clear.map(|color| color.map(f64::from));
    let load =
        clear.map_or(wgpu::LoadOp::Load, |[r, g, b]| wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }));
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}

/// For what a web build has only by a feature.
pub(crate) fn left_out(what: &str, feature: &str) -> RenderError {
    RenderError::Game(format!(
        "This game draws {what}: turn on the feature \"{feature}\" of hotarubi in its Cargo.toml."
    ))
}
