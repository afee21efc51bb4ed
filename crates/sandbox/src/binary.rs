//! Makes a module export its state.
//!
//! The host must reach a mod's memory and globals to hash them, whether or not the mod exports
//! them, and must choose when its start function runs. A binary is a header and then sections:
//!
//! ```text
//! id: u8 | size: LEB128 | content      (most contents: count: LEB128 | items)
//! ```

pub(crate) const MEMORY: &str = "engine:memory";
pub(crate) const START: &str = "engine:start";

const MAX_GLOBALS: u32 = 1024;

const HEADER: usize = 8;
const CUSTOM_SECTION: u8 = 0;
const MEMORY_SECTION: u8 = 5;
const GLOBAL_SECTION: u8 = 6;
const EXPORT_SECTION: u8 = 7;
const START_SECTION: u8 = 8;

const FUNCTION_EXPORT: u8 = 0;
const MEMORY_EXPORT: u8 = 2;
const GLOBAL_EXPORT: u8 = 3;

type Result<T> = std::result::Result<T, String>;

pub(crate) fn global_name(index: u32) -> String {
    format!("engine:global{index}")
}

/// The same valid module, exporting its memory, globals and start function under the names above.
pub(crate) fn expose(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut rest = Bytes(wasm);
    let mut before = rest.take(HEADER)?.to_vec();
    let (mut exports, mut count, mut after) = (Vec::new(), 0, Vec::new());
    let mut added: Vec<(String, u8, u32)> = Vec::new();
    while !rest.0.is_empty() {
        let (id, content) = (rest.take(1)?[0], rest.sized()?);
        let mut items = Bytes(content);
        match id {
            MEMORY_SECTION if items.number()? > 0 => added.push((MEMORY.into(), MEMORY_EXPORT, 0)),
            GLOBAL_SECTION => {
                let globals = items.number()?;
                if globals > MAX_GLOBALS {
                    return Err(format!(
                        "it has {globals} globals, over the limit of {MAX_GLOBALS}"
                    ));
                }
                added.extend((0..globals).map(|index| (global_name(index), GLOBAL_EXPORT, index)));
            }
            EXPORT_SECTION => (count, exports) = (items.number()?, items.0.to_vec()),
            START_SECTION => added.push((START.into(), FUNCTION_EXPORT, items.number()?)),
            _ => {}
        }
        if !matches!(id, CUSTOM_SECTION | EXPORT_SECTION | START_SECTION) {
            write_section(if id < EXPORT_SECTION { &mut before } else { &mut after }, id, content);
        }
    }

    let mut section = Vec::new();
    write_number(&mut section, count + added.len() as u32);
    section.extend(exports);
    for (name, kind, index) in added {
        write_number(&mut section, name.len() as u32);
        section.extend(name.bytes().chain([kind]));
        write_number(&mut section, index);
    }
    write_section(&mut before, EXPORT_SECTION, &section);
    before.extend(after);
    Ok(before)
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| "the WebAssembly is cut short".into())
    }

    fn number(&mut self) -> Result<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.take(1)?[0];
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(number)
    }

    fn sized(&mut self) -> Result<&'a [u8]> {
        let length = self.number()?;
        self.take(length as usize)
    }
}

fn write_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn write_section(out: &mut Vec<u8>, id: u8, content: &[u8]) {
    out.push(id);
    write_number(out, content.len() as u32);
    out.extend(content);
}
