//! A mod's WebAssembly, validated.

use std::path::{Path, PathBuf};

use engine_core::codec::{decode_text, odd_space_hint};
use wasmi::{CompilationMode, Config, Engine, ExternType, Module};

use crate::binary;
use crate::error::{ModError, Result};
use crate::signature::Signature;

pub(crate) const MAX_CALL_DEPTH: usize = 1024;
/// Bytes for the locals and operands of all running calls.
const STACK_SIZE: usize = 1 << 20;

pub(crate) struct Code {
    pub(crate) file: PathBuf,
    /// After [`binary::expose`].
    pub(crate) wasm: Vec<u8>,
    pub(crate) imports: Functions,
    pub(crate) exports: Functions,
    /// The bytes of memory that it starts with.
    pub(crate) memory: u64,
}

#[derive(Default)]
pub(crate) struct Functions {
    pub(crate) names: Vec<String>,
    signatures: Vec<Signature>,
}

impl Functions {
    fn push(&mut self, name: String, signature: Signature) {
        self.names.push(name);
        self.signatures.push(signature);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Signature)> {
        self.names.iter().map(String::as_str).zip(&self.signatures)
    }
}

/// Each running mod has its own, and with it a stack that is never shared or grown.
pub(crate) fn new_engine() -> Engine {
    let mut config = Config::default();
    // Compiled lazily, a function's first call would cost more fuel than its second.
    config.compilation_mode(CompilationMode::Eager).consume_fuel(true);
    config.wasm_multi_memory(false).ignore_custom_sections(true);
    config.set_max_recursion_depth(MAX_CALL_DEPTH);
    config.set_max_stack_height(STACK_SIZE).set_min_stack_height(STACK_SIZE);
    Engine::new(&config)
}

impl Code {
    pub(crate) fn compile(bytes: &[u8], file: PathBuf) -> Result<Self> {
        let plain =
            if bytes.starts_with(b"\0asm") { bytes.to_vec() } else { assemble(bytes, &file)? };
        let invalid = |error| ModError::refused(&file, format!("invalid WebAssembly: {error}"));
        let engine = new_engine();
        Module::validate(&engine, &plain).map_err(invalid)?;
        let wasm = binary::expose(&plain).map_err(|reason| ModError::refused(&file, reason))?;
        let module = Module::new(&engine, &wasm).map_err(invalid)?;

        let (mut imports, mut exports, mut memory) =
            (Functions::default(), Functions::default(), 0);
        for import in module.imports() {
            let name = format!("{}.{}", import.module(), import.name());
            let ExternType::Func(function) = import.ty() else {
                let reason = format!("it imports `{name}`, but a mod can import only functions");
                return Err(ModError::refused(&file, reason));
            };
            imports.push(name, Signature::of(function));
        }
        for export in module.exports() {
            match export.ty() {
                ExternType::Func(function) if export.name() != binary::START => {
                    exports.push(export.name().to_owned(), Signature::of(function));
                }
                ExternType::Memory(pages) => memory = pages.minimum().saturating_mul(1 << 16),
                _ => {}
            }
        }
        Ok(Self { file, wasm, imports, exports, memory })
    }
}

fn assemble(bytes: &[u8], file: &Path) -> Result<Vec<u8>> {
    let text = decode_text(bytes, &file.display().to_string())?;
    wat::parse_str(&text).map_err(|error| {
        // The assembler gives its place only as text: the reason, and later `<anon>:LINE:COLUMN`.
        let message = error.to_string();
        let (reason, rest) = message.split_once("<anon>:").unwrap_or((&message, ""));
        let reason = reason.trim_end().trim_end_matches("-->").trim_end_matches(" at").trim_end();
        let mut numbers = rest.split([':', '\n']).map_while(|number| number.parse().ok());
        let place = numbers.next().zip(numbers.next());
        let hint = odd_space_hint(&text, place.map_or(0, |(line, _): (u32, u32)| line as usize));
        ModError::Refused { location: file.into(), place, reason: format!("{reason}{hint}") }
    })
}
