//! A game's own WGSL, compiled when it is first drawn.

use crate::pipelines::{Layout, QUAD, VIEW};
use crate::{Gpu, RenderError};
use hotarubi_core::Shader;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Sprite,
    Background,
}

enum Verdict {
    /// Browsers compile in the background. It resolves to what is wrong, if anything.
    Pending(Pin<Box<dyn Future<Output = Option<String>>>>),
    Good,
    Bad(String),
}

pub struct Custom {
    pub source: (Shader, Role),
    pub pipelines: [wgpu::RenderPipeline; 2],
    verdict: Verdict,
}

impl Custom {
    pub fn new(gpu: &Gpu, layout: &Layout, shader: Shader, role: Role) -> Self {
        let (call, signature) = match role {
            Role::Sprite => ("sprite(hb_pixel(quad))", "fn sprite(pixel: Pixel) -> vec4f"),
            Role::Background => {
                ("vec4f(background(hb_pixel(quad)), 1.0)", "fn background(pixel: Pixel) -> vec3f")
            }
        };
        // The game's text goes first, so that the compiler's line numbers are those of its file.
        let own = shader.source().trim_start_matches('\u{feff}');
        let prelude = include_str!("shaders/prelude.wgsl");
        let entry = format!(
            "@fragment fn hb_custom(quad: HbQuad) -> @location(0) vec4f {{ return hb_finish(quad, {call}); }}"
        );
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = gpu.shader(&[own, VIEW, QUAD, prelude, &entry].join("\n"));
        let pipelines = layout.quads(gpu, &module, "hb_custom");
        let (error, file, lines) = (scope.pop(), shader.file(), own.lines().count() as u32);
        let verdict = async move {
            let error = error.await?;
            let messages = module.get_compilation_info().await.messages;
            let first =
                messages.iter().find(|message| message.message_type == wgpu::CompilationMessageType::Error);
            Some(match first.map(|first| (first.location, first.message.trim())) {
                Some((Some(at), message)) if at.line_number <= lines => {
                    format!("{file}:{}: {message}", at.line_number)
                }
                Some((_, message)) => {
                    format!("{file}:{lines}: it must define `{signature}` and close its braces.\n{message}")
                }
                None => format!("{file}: {error}"),
            })
        };
        Self { source: (shader, role), pipelines, verdict: Verdict::Pending(Box::pin(verdict)) }
    }

    /// False while the compiler is still at work.
    pub fn is_ready(&mut self) -> Result<bool, RenderError> {
        if let Verdict::Pending(verdict) = &mut self.verdict
            && let Poll::Ready(fault) = verdict.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.verdict = fault.map_or(Verdict::Good, Verdict::Bad);
        }
        match &self.verdict {
            Verdict::Bad(message) => Err(RenderError::Shader(message.clone())),
            verdict => Ok(matches!(verdict, Verdict::Good)),
        }
    }
}
