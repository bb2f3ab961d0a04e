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
        let prelude = wgsl!("prelude.wgsl");
        let entry = format!(
            "@fragment fn hb_custom(quad: HbQuad) -> @location(0) vec4f {{ return hb_finish(quad, {call}); }}"
        );
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = gpu.shader(&[own, VIEW, QUAD, prelude, &entry].join("\n"));
        let pipelines = layout.quads(gpu, &module, "hb_custom");
        let (error, file, lines) = (scope.pop(), shader.file(), own.lines().count().max(1) as u32);
        let verdict = async move {
            let error = error.await?;
            let messages = module.get_compilation_info().await.messages;
            let first =
                messages.iter().find(|message| message.message_type == wgpu::CompilationMessageType::Error);
            let Some(first) = first else { return Some(format!("{file}: {error}")) };
            // wgpu's own compiler knows no file, so it calls the shader '' and its text "wgsl".
            let message = first.message.trim().trim_start_matches("Shader '' ");
            Some(match expression_line(message).or(first.location.map(|at| at.line_number)) {
                Some(line) if line <= lines => {
                    format!("{file}:{line}: {}", message.replace("─ wgsl:", &format!("─ {file}:")))
                }
                // The rest of the message would quote the engine's own text.
                _ => {
                    let cause = message.lines().next().unwrap_or_default();
                    format!("{file}:{lines}: it must define `{signature}` and close its braces.\n{cause}")
                }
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
            Verdict::Bad(message) => Err(RenderError::Game(message.clone())),
            verdict => Ok(matches!(verdict, Verdict::Good)),
        }
    }
}

/// wgpu places a type error at the start of its function, and marks the expression only in its message.
fn expression_line(message: &str) -> Option<u32> {
    let (above, _) = message.split_once("naga::ir::Expression")?;
    above.lines().rev().find_map(|line| line.split_once('│')?.0.trim().parse().ok())
}
