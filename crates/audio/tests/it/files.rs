//! Decoding: real files, every encoding, and bad files.

use std::path::PathBuf;

use engine_audio::{AudioError, Music, Sound, SoundInfo};
use proptest::prelude::*;

use crate::signal::*;

fn corpus() -> Option<PathBuf> {
    let folder = std::env::var_os("ENGINE_CORPUS").map(|root| PathBuf::from(root).join("audio"));
    if folder.is_none() {
        println!("skipped: ENGINE_CORPUS is not set");
    }
    folder
}

/// The message, which every loader must give alike.
fn refusal(bytes: &[u8]) -> String {
    let message = SoundInfo::decode(bytes, "sfx/bad.ogg").unwrap_err().to_string();
    assert_eq!(Sound::decode(bytes, "sfx/bad.ogg").unwrap_err().to_string(), message);
    assert_eq!(Music::decode(bytes, "sfx/bad.ogg").unwrap_err().to_string(), message);
    assert!(message.starts_with("sfx/bad.ogg: "), "{message}");
    message
}

fn beep(frames: usize) -> Vec<u8> {
    ogg(44_100, &[&sine(440.0, 44_100, frames, 0.5)], &[])
}

fn pages(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let (mut pages, mut at) = (Vec::new(), 0);
    while at < bytes.len() {
        let segments = &bytes[at + 27..][..bytes[at + 26].into()];
        let end =
            at + 27 + segments.len() + segments.iter().map(|&n| usize::from(n)).sum::<usize>();
        pages.push(std::mem::replace(&mut at, end)..end);
    }
    pages
}

/// Makes a changed page pass its checksum, as a faulty encoder's would.
fn seal(page: &mut [u8]) {
    page[22..26].fill(0);
    let crc = page.iter().fold(0u32, |crc, &byte| {
        (0..8).fold(crc ^ u32::from(byte) << 24, |crc, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7))
    });
    page[22..26].copy_from_slice(&crc.to_le_bytes());
}

fn patched(mut bytes: Vec<u8>, marker: &[u8], offset: usize, new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(marker.len()).position(|window| window == marker).unwrap() + offset;
    let page = pages(&bytes).into_iter().find(|page| page.contains(&at)).unwrap();
    bytes[at..at + new.len()].copy_from_slice(new);
    seal(&mut bytes[page]);
    bytes
}

fn packets(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut packets = vec![Vec::new()];
    for page in pages(bytes).into_iter().map(|page| &bytes[page]) {
        let (segments, mut data) = page[27..].split_at(page[26].into());
        for &length in segments {
            packets.last_mut().unwrap().extend(data.split_off(..length.into()).unwrap());
            packets.extend((length < 255).then(Vec::new));
        }
    }
    packets.pop();
    packets
}

/// A file with a page for each packet, of which no frame is cut off.
fn paged(packets: &[Vec<u8>]) -> Vec<u8> {
    let page = |(number, packet): (usize, &Vec<u8>)| {
        let (flags, granule): (u8, i64) = match number {
            0 => (2, 0),
            1 | 2 => (0, 0),
            _ if number + 1 == packets.len() => (4, 1 << 40),
            _ => (0, -1),
        };
        let mut segments = vec![255; packet.len() / 255];
        segments.push((packet.len() % 255) as u8);
        let ids = [7, number as u32, 0].map(u32::to_le_bytes).concat();
        let head = [&b"OggS\0"[..], &[flags], &granule.to_le_bytes(), &ids].concat();
        let mut page = [&head[..], &[segments.len() as u8], &segments, packet].concat();
        seal(&mut page);
        page
    };
    packets.iter().enumerate().flat_map(page).collect()
}

/// Silent blocks of 8,192 frames, on the oldest kind of floor, which no encoder writes now.
fn on_floor_0(rate: u32, map_size: u64, blocks: usize) -> Vec<u8> {
    let codebook = [(0, 8), (0x56_4342, 24), (1, 16), (2, 24), (0, 2), (0, 10), (0, 4)];
    let floor = [(0, 22), (0, 22), (2, 8), (44_100, 16), (map_size, 16), (4, 6), (0, 20)];
    // One residue, one mapping and one mode, all of zeros, and the framing bit.
    let rest = [(0, 22), (0, 48), (0, 42), (0, 50), (0, 47), (1, 1)];
    let fields = codebook.iter().chain(&floor).chain(&rest);
    let bits: Vec<u64> =
        fields.flat_map(|&(n, width)| (0..width).map(move |i| n >> i & 1)).collect();
    let setup = bits.chunks(8).map(|byte| byte.iter().rev().fold(0, |n, &bit| n << 1 | bit as u8));

    let mut packets = packets(&beep(1))[..2].to_vec();
    packets[0][12..16].copy_from_slice(&rate.to_le_bytes());
    packets[0][28] = 0xdd;
    packets.push(b"\x05vorbis".iter().copied().chain(setup).collect());
    packets.resize(3 + blocks, vec![0]);
    paged(&packets)
}

fn raw_wav(encoding: u16, bits: u16, before: &[u8], length: u32, data: &[u8]) -> Vec<u8> {
    let format = [encoding, 1, 48_000, 0, 0, 0, bits / 8, bits].map(u16::to_le_bytes).concat();
    [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0", &format[..], before, b"data", &length.to_le_bytes(), data]
        .concat()
}

#[test]
fn the_corpus_matches_to_the_frame() {
    let Some(folder) = corpus() else { return };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let info = SoundInfo::open(folder.join(row[0])).unwrap();
        let found =
            [info.rate.into(), info.channels.into(), info.frames].map(|n: u64| n.to_string());
        assert_eq!(found, row[1..4], "{}", row[0]);
        assert_near(info.rms, row[4].parse().unwrap(), 3e-5);
        let seconds = info.frames as f64 / f64::from(info.rate);
        assert_near(Music::open(folder.join(row[0])).unwrap().seconds(), seconds, 1e-4);
        if row[5].contains("LOOPSTART") {
            assert_eq!(info.loop_points, Some(14_227..14_227 + 2_219_224));
        } else if seconds < 1.5 {
            assert_near(Sound::open(folder.join(row[0])).unwrap().seconds(), seconds, 1e-4);
        }
    }
}

#[test]
fn an_ogg_has_its_exact_length_even_within_one_page() {
    for frames in [1, 100, 2205, 4411, 44_101] {
        assert_eq!(SoundInfo::decode(&beep(frames), "beep").unwrap().frames, frames as u64);
    }
}

#[test]
fn an_ogg_decodes_in_place_and_seeks_to_the_exact_frame() {
    // Bursts make the encoder switch between long and short blocks.
    let mut samples = sine(440.0, RATE, 40_000, 0.3);
    samples.chunks_mut(5000).skip(1).for_each(|part| part[..40].iter_mut().for_each(|x| *x += 0.5));
    let [memory, stream] = both_ways(&ogg(RATE, &[&samples], &[]));
    let whole = Rig::playing(memory).left(40_000);
    assert!(largest_difference(&whole[1000..4000], &samples[1000..4000]) < 0.02);
    for frame in [0, 1, 4800, 5001, 14_999, 33_333] {
        let part = Rig::playing(stream.clone().starting_at(frame as f32 / 48_000.0)).left(2000);
        assert!(largest_difference(&part[256..], &whole[frame..][256..2000]) < 1e-6, "{frame}");
    }
}

#[test]
fn an_ogg_cut_from_a_longer_stream_counts_from_its_own_start() {
    let mut bytes = beep(400_000);
    let audio_pages = pages(&bytes).split_off(2);
    assert!(audio_pages.len() > 1);
    for page in audio_pages {
        let page = &mut bytes[page];
        let granule = u64::from_le_bytes(page[6..14].try_into().unwrap()) + 1_000_000;
        page[6..14].copy_from_slice(&granule.to_le_bytes());
        seal(page);
    }
    assert_near(Music::decode(&bytes, "cut").unwrap().seconds(), 400_000.0 / 44_100.0, 1e-4);
}

#[test]
fn loop_tags_are_read_as_people_write_them() {
    let samples = sine(440.0, 8000, 8000, 0.5);
    let cases: [(&[(&str, &str)], _); 7] = [
        (&[("LOOPSTART", "100"), ("LOOPLENGTH", "500")], Some(100..600)),
        (&[("loop_start", " 100 "), ("Loop-End", "600")], Some(100..600)),
        (&[("LOOP_START", "0.25"), ("LOOP_END", "0:00.5")], Some(2000..4000)),
        (&[("LOOPSTART", "100")], Some(100..8000)),
        (&[("LOOPSTART", "100"), ("LOOPLENGTH", "99999")], Some(100..8000)),
        (&[("LOOPSTART", "9000")], Some(0..8000)),
        (&[("LOOPSTART", "soon")], None),
    ];
    for (tags, expected) in cases {
        let info = SoundInfo::decode(&ogg(8000, &[&samples], tags), "loop").unwrap();
        assert_eq!(info.loop_points, expected, "{tags:?}");
    }
}

#[test]
fn every_wav_encoding_gives_the_same_sample() {
    let encodings: [(u16, u16, &[u8]); 6] = [
        (1, 8, &[0x40]),
        (1, 16, &[0, 0xc0]),
        (1, 24, &[0, 0, 0xc0]),
        (1, 32, &[0, 0, 0, 0xc0]),
        (3, 32, &(-0.5f32).to_le_bytes()),
        (3, 64, &(-0.5f64).to_le_bytes()),
    ];
    for (encoding, bits, sample) in encodings {
        for play in both_ways(&raw_wav(encoding, bits, b"", sample.len() as u32, sample)) {
            assert_eq!(Rig::playing(play).left(2), [-0.5, 0.0], "{bits} bits");
        }
    }
}

#[test]
fn files_as_tools_leave_them_read_like_clean_ones() {
    let frames = |bytes: &[u8]| SoundInfo::decode(bytes, "odd").unwrap().frames;
    assert_eq!(frames(&raw_wav(1, 16, b"LIST\x03\0\0\0abc\0", 8, &[0; 8])), 4);
    assert_eq!(frames(&raw_wav(1, 16, b"LIST\x03\0\0\0abc", 8, &[0; 8])), 4);
    assert_eq!(frames(&raw_wav(1, 16, b"", u32::MAX, &[0; 8])), 4);
    assert_eq!(
        frames(&[b"ID3\x04\0\0\0\0\0\x02ab", &beep(999)[..], b"TAG and so on"].concat()),
        999
    );
    for play in both_ways(&raw_wav(1, 16, b"", 0, b"")) {
        let mut rig = Rig::playing(play.looping());
        assert_eq!((peak(&rig.left(600)), rig.audio.voice_count()), (0.0, 0));
    }
    for play in both_ways(&wav(RATE, 1, &[f32::NAN, f32::INFINITY, 0.25])) {
        assert_eq!(Rig::playing(play).left(3), [0.0, 0.0, 0.25]);
    }
}

#[test]
fn surround_channels_fold_to_their_own_sides() {
    let (loud, quiet) = (sine(440.0, RATE, 4800, 0.5), vec![0.0; 4800]);
    let is_heard = |bytes: &[u8]| {
        both_ways(bytes).map(|play| {
            let output = Rig::playing(play).stereo(4800);
            [0, 1].map(|side| output.iter().any(|frame| frame[side].abs() > 0.05))
        })
    };
    // The second of six channels is the centre in Vorbis, and the right in WAV.
    let channels = [&quiet, &loud, &quiet, &quiet, &quiet, &quiet].map(Vec::as_slice);
    assert_eq!(is_heard(&ogg(RATE, &channels, &[])), [[true, true]; 2]);
    let interleaved: Vec<f32> =
        (0..4800).flat_map(|n| channels.map(|channel| channel[n])).collect();
    assert_eq!(is_heard(&wav(RATE, 6, &interleaved)), [[false, true]; 2]);
}

#[test]
fn a_foreign_file_says_what_it_is() {
    let opus = patched(beep(100), b"\x01vorbis", 0, b"OpusHead");
    let cases: [(&[u8], &str); 8] = [
        (&opus, "Opus"),
        (b"ID3\x04\0\0\0\0\0\0\xff\xfb", "MP3"),
        (b"fLaC\0\0\0\x22", "FLAC"),
        (b"\x89PNG\r\n", "neither an Ogg nor a WAV"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b"", "empty"),
        (&raw_wav(0x11, 4, b"", 2, &[0; 2]), "ADPCM"),
        (&[beep(100), beep(100)].concat(), "chain"),
    ];
    for (bytes, expected) in cases {
        assert!(refusal(bytes).contains(expected), "{}", refusal(bytes));
    }
    assert!(Sound::open("no/such.ogg").unwrap_err().to_string().starts_with("no/such.ogg: "));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let ogg = beep(30_000);
    let page_ends = pages(&ogg).into_iter().map(|page| page.start);
    for length in (4..ogg.len()).step_by(97).chain(page_ends.skip(1)).chain([ogg.len() - 1]) {
        assert!(refusal(&ogg[..length]).contains("cut short"), "{length}");
    }
    let wav = wav(RATE, 2, &[0.5; 20]);
    for length in 12..wav.len() {
        assert!(refusal(&wav[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn a_flipped_bit_or_a_lost_page_is_refused() {
    let mut bytes = beep(400_000);
    let page = pages(&bytes)[2].clone();
    assert!(refusal(&[&bytes[..page.start], &bytes[page.end..]].concat()).contains("missing"));
    bytes[page.end - 5] ^= 4;
    assert!(refusal(&bytes).contains(&format!("byte {} fails its checksum", page.start)));
}

#[test]
fn headers_that_ask_for_gigabytes_are_refused() {
    let before = engine_core::allocated_bytes();
    assert!(refusal(&patched(beep(100), b"\x03vorbis", 7, &[0xff; 4])).contains("tags"));
    assert!(refusal(&patched(beep(100), b"\x05vorbis", 11, &[0xff; 5])).contains("packet 2"));
    assert!(refusal(&wav(1, 1, &[0.0; 10])).contains("1 Hz"));
    let long = Sound::decode(&wav(100, 1, &[0.0; 60_100]), "long.wav").unwrap_err();
    assert!(long.to_string().contains("load it as Music"));
    assert!(engine_core::allocated_bytes() - before < 10 << 20);
}

#[test]
fn a_small_file_cannot_buy_memory_with_a_high_rate() {
    let long = Sound::decode(&on_floor_0(768_000, 256, 14_065), "long.ogg").unwrap_err();
    assert!(matches!(long, AudioError::TooLong { seconds: 76, limit: 75, .. }), "{long}");
}

#[test]
fn a_floor_that_would_hang_the_decoder_is_refused() {
    assert_eq!(SoundInfo::decode(&on_floor_0(44_100, 256, 3), "old").unwrap().frames, 8192);
    assert!(refusal(&on_floor_0(44_100, 0, 3)).contains("packet 2"));
}

#[test]
fn a_stream_cut_at_any_block_has_all_its_frames_from_there() {
    let mut samples = sine(440.0, RATE, 12_000, 0.3);
    samples[5000..5040].iter_mut().for_each(|x| *x += 0.5);
    let packets = packets(&ogg(RATE, &[&samples], &[]));
    let from = |cut: usize| {
        let bytes = paged(&[&packets[..3], &packets[cut..]].concat());
        let frames = SoundInfo::decode(&bytes, "cut").unwrap().frames as usize;
        both_ways(&bytes).map(|play| Rig::playing(play).left(frames))
    };
    let [whole, _] = from(3);
    for cut in 4..packets.len() - 2 {
        for part in from(cut) {
            let tail = &whole[whole.len() - part.len()..];
            assert!(largest_difference(&part[256..], &tail[256..]) < 1e-6, "{cut}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_changed_byte_gives_an_error_or_bounded_sound(place: usize, byte: u8, is_ogg: bool) {
        static OGG: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| beep(3000));
        let bytes = if is_ogg {
            let mut bytes = OGG.clone();
            let page = &mut bytes[pages(&OGG)[place % 3].clone()];
            page[place / 3 % page.len()] = byte;
            seal(page);
            bytes
        } else {
            let mut bytes = with_loop(wav(RATE, 2, &[0.5; 8]), 1, 3);
            let at = place % bytes.len();
            bytes[at] = byte;
            bytes
        };
        if let Ok(sound) = Sound::decode(&bytes, "changed") {
            let output = Rig::playing(engine_audio::Play::new(&sound).looping()).left(600);
            prop_assert!(output.iter().all(|sample| sample.abs() <= 1.0));
        }
    }
}
