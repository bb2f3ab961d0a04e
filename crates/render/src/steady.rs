//! Buffers whose contents seldom change between pictures. On WebGL2, even a small write costs wgpu a staging buffer.

use crate::Gpu;

pub struct Steady {
    pub buffer: wgpu::Buffer,
    /// What the buffer starts with.
    written: Vec<u8>,
}

impl Steady {
    pub fn new(gpu: &Gpu, bytes: usize, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.buffer(bytes, usage), written: Vec::with_capacity(bytes) }
    }

    /// More than fit take a new buffer, which no bind group knows of.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        if gpu.make_room(&mut self.buffer, bytes.len()) || !self.written.starts_with(bytes) {
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
            self.written.clear();
            self.written.extend_from_slice(bytes);
        }
    }
}
