//! Vorbis through lewton, with an index of packets that makes lengths and seeks exact.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};

use super::ogg::{self, Packets};
use super::{Fault, Format, vorbis_headers};

const HEADER_PACKETS: usize = 3;

pub(super) struct Vorbis {
    packets: Packets,
    ident: IdentHeader,
    setup: SetupHeader,
    blocks: Vec<Block>,
    /// Decoded frames before the sound's first.
    lead_in: u64,
}

struct Block {
    packet: usize,
    /// The first frame that lewton gives for it, counted from the centre of the first block.
    start: u64,
    /// Its centre, which is what a granule counts.
    centre: u64,
}

/// The overlap that the decoder carries, and the block that it is for.
pub(super) struct State {
    window: PreviousWindowRight,
    next: usize,
}

impl Default for State {
    fn default() -> Self {
        Self { window: PreviousWindowRight::new(), next: 0 }
    }
}

/// lewton indexes by numbers from the file, and panics on some that are wrong.
fn guarded<T, E>(work: impl FnOnce() -> Result<T, E>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()?.ok()
}

fn corrupt_packet(index: usize) -> Fault {
    Fault::Damaged(format!("Vorbis packet {index} is corrupt"))
}

pub(super) fn parse(bytes: &[u8]) -> Result<(Format, Vorbis), Fault> {
    let packets = ogg::vorbis_packets(bytes)?;
    let ident = guarded(|| read_header_ident(packets.get(0))).ok_or_else(|| corrupt_packet(0))?;
    let (rate, channels) = (ident.audio_sample_rate, ident.audio_channels);
    let loop_points = vorbis_headers::loop_points(packets.get(1), rate)?;
    let sizes = (ident.blocksize_0, ident.blocksize_1);
    let setup = vorbis_headers::check_setup(packets.get(2))
        .and_then(|()| guarded(|| read_header_setup(packets.get(2), channels, sizes)))
        .ok_or_else(|| corrupt_packet(2))?;
    let mut file = Vorbis { packets, ident, setup, blocks: Vec::new(), lead_in: 0 };
    file.index_blocks()?;
    let frames = file.trim();
    Ok((Format { rate, channels: channels.into(), frames, loop_points }, file))
}

impl Vorbis {
    fn index_blocks(&mut self) -> Result<(), Fault> {
        let (short, long) = (1u64 << self.ident.blocksize_0, 1u64 << self.ident.blocksize_1);
        let mut previous: Option<(u64, u64)> = None;
        for packet in HEADER_PACKETS..self.packets.len() {
            let data = self.packets.get(packet);
            if data.is_empty() {
                continue;
            }
            let count = guarded(|| get_decoded_sample_count(&self.ident, &self.setup, data))
                .ok_or_else(|| corrupt_packet(packet))?;
            let size = if count as u64 == short / 2 { short } else { long };
            let (start, centre) = previous.map_or((0, 0), |(centre, before)| {
                (centre + before.saturating_sub(size) / 4, centre + (before + size) / 4)
            });
            self.blocks.push(Block { packet, start, centre });
            previous = Some((centre, size));
        }
        Ok(())
    }

    /// Cuts both ends as the first and last granule say (Vorbis I, A.2), and gives the length.
    fn trim(&mut self) -> u64 {
        let (Some(first), Some(last)) = (self.blocks.first(), self.blocks.last()) else { return 0 };
        let granules = self.packets.granules.iter();
        let mut pages =
            granules.filter(|(packet, granule)| *packet >= first.packet && *granule != -1);
        let Some(&(packet, granule)) = pages.next() else { return last.centre };
        let (origin, end) = match pages.next_back() {
            Some(&(_, end)) => {
                let block = self.blocks.partition_point(|block| block.packet <= packet) - 1;
                (granule.saturating_sub(self.blocks[block].centre as i64), end)
            }
            None => (0, granule),
        };
        self.lead_in = origin.min(0).unsigned_abs();
        (end.saturating_sub(origin).max(0) as u64).min(last.centre).saturating_sub(self.lead_in)
    }

    /// From one to `wanted` frames, starting at `frame`.
    pub(super) fn read(
        &self,
        state: &mut State,
        frame: u64,
        wanted: usize,
    ) -> Result<Vec<Vec<f32>>, Fault> {
        let frame = frame + self.lead_in;
        let index = self.blocks.partition_point(|block| block.start <= frame) - 1;
        // lewton gives nothing for the block that it starts with. So a long first block goes in
        // twice: what lies past its centre does not depend on the one before.
        if index == 0 || state.next != index {
            state.window = PreviousWindowRight::new();
            self.decode(state, index.saturating_sub(1))?;
        }
        let mut channels = self.decode(state, index)?;
        for channel in &mut channels {
            let skip = match (index, self.blocks.get(1)) {
                (0, Some(second)) => channel.len().checked_sub((second.start - frame) as usize),
                _ => Some((frame - self.blocks[index].start) as usize),
            };
            let skip = skip.filter(|&skip| skip < channel.len());
            channel.drain(..skip.ok_or_else(|| corrupt_packet(self.blocks[index].packet))?);
            channel.truncate(wanted);
        }
        Ok(channels)
    }

    fn decode(&self, state: &mut State, index: usize) -> Result<Vec<Vec<f32>>, Fault> {
        let packet = self.blocks[index].packet;
        let data = self.packets.get(packet);
        state.next = index + 1;
        guarded(|| read_audio_packet_generic(&self.ident, &self.setup, data, &mut state.window))
            .ok_or_else(|| corrupt_packet(packet))
    }
}
