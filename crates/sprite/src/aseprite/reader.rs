use std::io::Read;

pub(super) type Parsed<T> = Result<T, String>;

/// Little-endian fields, read off the front of a slice.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    pub(super) fn take(&mut self, count: usize) -> Parsed<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| "the data ends too early".to_owned())
    }

    pub(super) fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        Ok(bytes)
    }

    pub(super) fn u8(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Parsed<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn string(&mut self) -> Parsed<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A block that starts with its length, which counts those four bytes too.
    pub(super) fn block(&mut self) -> Parsed<Self> {
        let length = self.u32()? as usize;
        self.take(length.saturating_sub(4)).map(Reader)
    }

    /// The rest as zlib data that must give `length` bytes.
    pub(super) fn inflate(&mut self, length: usize) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        let read =
            flate2::read::ZlibDecoder::new(self.0).take(length as u64).read_to_end(&mut bytes);
        match read {
            Ok(count) if count == length => Ok(bytes),
            _ => Err("the pixels do not unpack".to_owned()),
        }
    }
}
